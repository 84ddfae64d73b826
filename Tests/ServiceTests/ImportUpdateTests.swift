import Testing
import TransitBase
import TransitExchange
import TransitModel

@Suite struct ImportUpdateTests {
  private let scratch: Scratch
  private let header = "Issue key,Summary,Created,Status,Priority,Comment,Parent\n"

  init() throws { scratch = try Scratch() }

  @discardableResult
  private func update(_ rows: String) throws -> Import {
    try scratch.importing(.jira, header + rows) { $0.updates = true }
  }

  @Test func eachSideKeepsItsChangesAndOursWinsWhereBothChanged() throws {
    try scratch.importing(.jira, header + "S-1,Pay,2026-03-01,To Do,Low,First,\nS-2,Ship,2026-03-02,To Do,,,")
    try scratch.call("update_task", #"{"displayId": 1, "name": "Pay here", "labels": ["ours"]}"#)
    let rows =
      "S-1,Pay there,2026-03-01,Done,Low,Second,S-3\nS-2,Ship,2026-03-02,To Do,,,\nS-3,Epic,2026-03-03,To Do,,,"
    let work = try update(rows)
    #expect(
      try scratch.outlines() == [
        "Pay here | done | priority low | labels ours | parent T-3", "Ship | idea", "Epic | idea",
      ])
    #expect(try scratch.task(1).comments.map(\.text) == ["Second"])
    #expect(
      work.update?.conflicts.map(\.text) == [
        "Its name changed on both sides, so the value here was kept. The source has 'Pay there'."
      ])
    #expect(try scratch.subjects().first == "Import 1 task from jira, and update 1")

    let commits = try scratch.subjects()
    #expect(try update(rows).update?.conflicts.isEmpty == true)
    #expect(try scratch.subjects() == commits && scratch.task(1).name == "Pay here")
  }

  @Test func aCommentThatWasDeletedHereStaysAway() throws {
    let row = "S-1,Pay,2026-03-01,To Do,,Rude,"
    try scratch.importing(.jira, header + row)
    try scratch.write(
      String(scratch.read("tasks/T-1.md").split(separator: "## Comments")[0]), to: "tasks/T-1.md")
    try update(row)
    #expect(try scratch.task(1).comments.isEmpty)
  }

  @Test func aLinkThatWouldCloseACycleIsNotCarried() throws {
    try scratch.importing(.jira, header + "S-1,A,2026-03-01,,,,\nS-2,B,2026-03-02,,,,")
    try scratch.call("update_task", #"{"displayId": 1, "parent": 2}"#)
    let work = try update("S-1,A,2026-03-01,,,,\nS-2,B,2026-03-02,,,,S-1")
    #expect(try scratch.outlines() == ["A | idea | parent T-2", "B | idea"])
    #expect(work.update?.conflicts.map(\.record) == ["T-2"])
  }

  @Test func aTaskFollowsItsSourceIntoANewProject() throws {
    try scratch.importing(.csv, "id,name,created,project\n1,A,2026-03-01,Old")
    try scratch.importing(.csv, "id,name,created,project\n1,A,2026-03-01,New") { $0.updates = true }
    #expect(try scratch.allTasks().map(\.project) == ["new"])
  }

  @Test func aRecordWithNoTimeIsFollowedThroughANewName() throws {
    try scratch.importing(.csv, "id,name\n1,Old\n2,Same")
    try scratch.importing(.csv, "id,name\n1,New\n2,Same") { $0.updates = true }
    #expect(try scratch.outlines() == ["New | idea", "Same | idea"])
  }

  @Test func whatAnUpdateHasMatchedStaysMatched() throws {
    for rows in ["A,one\nB,two", "A,1\nB,2", "A,1\nB,3"] {
      try scratch.importing(.csv, "name,notes\n" + rows) { $0.updates = true }
      try scratch.importing(.csv)
    }
    #expect(try scratch.allTasks().map(\.description) == ["1", "3"])
  }

  @Test func anotherSourcesTaskWithTheSameIDIsLeftAlone() throws {
    try scratch.importing(.csv, "id,name\n2,Theirs")
    try scratch.importing(.csv, "id,name\n1,Ours\n3,Dropped")
    let work = try scratch.importing(.csv, "id,name\n1,Ours\n2,New") { $0.updates = true }
    #expect(try scratch.allTasks().map(\.name) == ["Theirs", "Ours", "Dropped", "New"])
    #expect(work.remarks == ["Imported earlier and still open, but not in this export: T-3."])
  }

  @Test func anEditedCommentIsReplacedAndARepeatedOneAdded() throws {
    func table(_ comments: String) -> String {
      "Issue key,Summary,Comment,Comment,Comment\nS-1,A," + comments
    }
    try scratch.importing(.jira, table("2026-03-01;a;Frist,2026-03-02;b;+1"))
    try scratch.importing(.jira, table("2026-03-01;a;First,2026-03-02;b;+1,2026-03-03;c;+1")) {
      $0.updates = true
    }
    #expect(try scratch.task(1).comments.map(\.text) == ["First", "+1", "+1"])
  }

  @Test func aPartialExportRemovesNoLinkToWhatItLacks() throws {
    let header = "id,name,created,blocks\n"
    try scratch.importing(.csv, header + "1,A,2026-03-01,2\n2,B,2026-03-02,")
    try scratch.importing(.csv, header + "2,B,2026-03-02,\n3,C,2026-03-03,2") { $0.updates = true }
    #expect(try scratch.outlines()[1] == "B | idea | blocked_by T-3, T-1")
  }

  @Test func twoTodoistProjectsMayHaveTheSameTask() throws {
    for name in ["Home.csv", "Work.csv", "Home (1).csv"] {
      try scratch.importing(.todoist, "TYPE,CONTENT,INDENT\ntask,Weekly review,1", at: name)
    }
    #expect(try scratch.allTasks().count == 2)
  }

  /// The file is as the release of format 1 wrote it, which could not read the date, and kept no base.
  @Test func aTaskThatTheFirstReleaseImportedIsKnownAndUpdated() throws {
    try scratch.write(
      """
      ---
      id: T-1
      uuid: b971aaa0-44e7-8821-a224-a2555369e70d
      status: idea
      created: 2026-12-01T00:00:00Z
      project: website
      type: feature
      metadata:
        import.id: L-1
      ---

      # Cart
      """, to: "tasks/T-1.md")
    try scratch.git("add", ".")
    try scratch.git("commit", "--message", "Import 1 task from csv")
    let table =
      "ID,Team,Title,Status,Cycle Number,Created\nL-1,Shop,Cart,Done,,Mon Mar 02 2026 09:15:00 GMT+0000 (GMT)"
    #expect(try scratch.importing(.linear, table).tasks.isEmpty)
    try scratch.importing(.csv, table) { $0.updates = true }
    #expect(try scratch.outlines() == ["Cart | done"])
  }
}
