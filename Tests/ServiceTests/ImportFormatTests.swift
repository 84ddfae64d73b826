import Testing
import TransitBase
import TransitExchange
import TransitModel

@Suite struct ImportFormatTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: [ImportFormat.jira, .csv])
  func jiraBringsItsLinksCommentsAndCategories(format: ImportFormat) throws {
    let account = "5f00000000000000000000a1"
    let work = try scratch.importing(
      format,
      """
      Summary,Issue key,Issue id,Status,Resolution,Reporter,Reporter Id,Created,Comment,Comment,Parent,\
      Outward issue link (Blocks),Inward issue link (Relates),Status Category
      Pay,S-1,101,With legal,,Demo,\(account),02/Mar/26 9:15 AM,05/Mar/26 4:05 PM;\(account);One; two,Plain,,S-3,,In Progress
      Cards,S-2,102,Done,Won't Do,,,03/Mar/26 9:15 AM,,,101,,S-1,Done
      Ship,S-3,103,Grooming,,,,04/Mar/26 9:15 AM,,,,,,To Do
      """)
    #expect(
      try scratch.outlines() == [
        "Pay | in-progress", "Cards | abandoned | parent T-1", "Ship | idea | blocked_by T-1",
      ])
    let comments = try scratch.task(1).comments
    #expect(comments.map { "\($0.author): \($0.text)" } == ["Demo: One; two", "Imported: Plain"])
    #expect(comments[0].created.map(scratch.service.environment.zone.dayAndTime) == "2026-03-05 16:05")
    #expect(work.format == .jira)
  }

  @Test(arguments: [
    "Zusammenfassung,Vorgangsschlüssel,Vorgangstyp,Status,Fälligkeitsdatum\nA,S-1,Fehler,In Arbeit,14/Dez./26 12:00 vorm.",
    "Résumé,Clé de ticket,Type de ticket,État,Date d’échéance\nA,S-1,Bogue,En cours,14/déc./26 12:00 AM",
    "Resumen,Clave de incidencia,Tipo de Incidencia,Estado,Fecha de vencimiento\nA,S-1,Error,En curso,14/dic/26 3:00 p. m.",
    "Resumo,Chave da item,Tipo de item,Status,Data limite\nA,S-1,Erro,Em andamento,14/dez/26 12:00 AM",
  ])
  func jiraIsKnownInEachLanguage(table: String) throws {
    let work = try scratch.importing(.csv, table)
    #expect(try scratch.outlines() == ["A | in-progress | due 2026-12-14"])
    #expect(try scratch.task(1).type == .bug && work.repaired.isEmpty)
  }

  @Test func linearsDueDayIsTheOneThatItsAuthorChose() throws {
    func time(_ text: String) -> String { "\(text) GMT+0000 (GMT+00:00)" }
    try scratch.importing(
      .csv,
      """
      ID,Team,Title,Status,Priority,Cycle Number,Created,Canceled,Due Date,Parent issue
      L-1,Shop,East,Todo,No priority,,\(time("Mon Mar 02 2026 09:15:00")),,\(time("Mon Mar 30 2026 21:00:00")),
      L-2,Shop,West,Shelved,Urgent,,\(time("Tue Mar 03 2026 09:15:00")),\(time("Wed Mar 04 2026 10:00:00")),\
      \(time("Tue Mar 31 2026 07:00:00")),L-1
      """)
    #expect(
      try scratch.outlines() == [
        "East | idea | due 2026-03-31", "West | abandoned | priority high | due 2026-03-31 | parent T-1",
      ])
    let task = try scratch.task(2)
    #expect(
      [task.created, task.completed].map { $0?.description } == [
        "2026-03-03T09:15:00Z", "2026-03-04T10:00:00Z",
      ])
    #expect(task.project == "shop")
  }

  @Test func aTrelloBoardIsTheSameCardsAsJSONAndAsCSV() throws {
    try scratch.importing(
      .json,
      """
      {"name": "Yard", "members": [{"id": "m", "fullName": "Demo"}],
       "lists": [{"id": "a", "name": "Doing"}, {"id": "b", "name": "Later", "closed": true}],
       "cards": [{"id": "65f000100000000000000001", "name": "Rake", "desc": "All of it.", "idList": "a",
                  "labels": [{"name": "", "color": "red"}], "idMembers": ["m"]},
                 {"id": "65f000200000000000000002", "name": "Mow", "idList": "b", "closed": false}],
       "checklists": [{"idCard": "65f000100000000000000001", "name": "Beds", "checkItems": [
         {"name": "Back", "state": "incomplete", "pos": 2}, {"name": "Front", "state": "complete", "pos": 1}]}],
       "actions": [{"type": "commentCard", "date": "2026-03-02T09:00:00.000Z", "memberCreator": {"fullName": "Demo"},
                    "data": {"text": "Wet.", "card": {"id": "65f000100000000000000001"}}}]}
      """)
    #expect(try scratch.outlines() == ["Rake | in-progress | labels red | assignee Demo", "Mow | abandoned"])
    let task = try scratch.task(1)
    #expect(task.description == "All of it.\n\n## Beds\n\n- [x] Front\n- [ ] Back")
    #expect(task.comments.map(\.text) == ["Wet."] && task.created.description == "2024-03-12T07:11:12Z")
    try scratch.importing(
      .trello,
      """
      Card ID,Card Name,Labels,List Name,Board Name,Due Complete
      65f000100000000000000001,Rake,(red),Doing,Yard,false
      65f000300000000000000003,Weed,"Beds (green), (red)",Later,Yard,true
      """)
    #expect(try scratch.outlines().dropFirst(2) == ["Weed | done | labels Beds, red"])
  }

  @Test func todoistsRowsAreTasksSectionsAndNotes() throws {
    try scratch.importing(
      .csv,
      """
      TYPE,CONTENT,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE
      meta,view_style=list,,,,,
      task,Water @yard,4,1,,Demo (12),every 2 days
      note,Early,,,Demo (12),,
      note,Not the cacti,,,Demo (12),,
      task,Fill the can,1,2,,,2026-04-01
      section,Doing,,,,,
      task,Prune,3,1,,,
      """)
    #expect(
      try scratch.outlines() == [
        "Water | idea | labels yard | assignee Demo | repeat every 2 days",
        "Fill the can | idea | priority high | due 2026-04-01 | parent T-1",
        "Prune | in-progress | priority low",
      ])
    #expect(try scratch.task(1).comments.map(\.text) == ["Early", "Not the cacti"])
  }

  @Test func anAsanaSubtaskBelongsToTheNearestParentOfThatName() throws {
    try scratch.importing(
      .asana,
      """
      Task ID,Created At,Completed At,Name,Section/Column,Projects,Parent task,Blocking (Dependencies)
      1,2026-03-01,2026-03-09,Release,Doing,"App, Web",,2
      2,2026-03-02,,Release,Doing,App,,
      3,2026-03-03,,Tag it,,,Release,
      """)
    #expect(
      try scratch.outlines() == [
        "Release | done", "Release | in-progress | blocked_by T-1", "Tag it | idea | parent T-2",
      ])
    #expect(try scratch.allTasks().map(\.project) == ["app", "app", "app"])
  }

  @Test func taskMastersNumbersCountWithinTheirTagAndParent() throws {
    try scratch.importing(
      .json,
      """
      {"master": {"tasks": [{"id": 1, "title": "Form", "status": "deferred", "description": "A", "details": "B",
         "subtasks": [{"id": 1, "title": "Draw", "status": "review"}, {"id": 2, "title": "Build", "dependencies": [1]}]}]},
       "next": {"tasks": [{"id": 1, "title": "Cart"}, {"id": 2, "title": "Pay", "dependencies": [1]}]}}
      """)
    #expect(
      try scratch.outlines() == [
        "Form | idea | wait someday", "Draw | ready-for-review | parent T-1",
        "Build | idea | blocked_by T-2 | parent T-1", "Cart | idea | labels next",
        "Pay | idea | labels next | blocked_by T-4",
      ])
    #expect(try scratch.task(1).description == "A\n\n## Details\n\nB")
  }

  @Test func aFolderOfMarkdownMayBeOfAnyOfThreeTools() throws {
    let files = [
      "x-a1--bean.md":
        "---\n# x-a1\ntitle: Bean\nstatus: scrapped\ncreated_at: 2026-03-01\nblocking: [t-1]\n---\n",
      "t-1.md":
        "---\nid: t-1\nstatus: in_progress\ncreated: 2026-03-02\ndeps: []\n---\n# Ticket\n\nText\n\n## Notes\n\n**2026-03-05T10:00:00Z**\n\nSeen\n",
      "Note.md":
        "---\ndateCreated: 2026-03-03\npriority: none\nrecurrence: DTSTART:20260303;FREQ=WEEKLY\n---\n",
      "Part.md":
        "---\ndateCreated: 2026-03-04\nprojects: ['[[Note]]']\nblockedBy:\n  - uid: '[[t-1]]'\n---\n",
      "Diary.md": "No task.\n",
    ]
    for (name, text) in files { try scratch.writeExport(text.utf8, to: "tasks/" + name) }
    let work = try scratch.importing(.markdown, at: "tasks")
    #expect(
      try scratch.outlines() == [
        "Bean | abandoned", "Ticket | in-progress | blocked_by T-1", "Note | idea | repeat weekly",
        "Part | idea | blocked_by T-2 | parent T-3",
      ])
    #expect(try scratch.task(2).description == "Text" && scratch.task(2).comments.map(\.text) == ["Seen"])
    #expect(work.remarks == ["Left out for having no front matter: 'Diary.md'."])
  }

  @Test func beadsOwnRecordsAreNoTasks() throws {
    let work = try scratch.importing(
      .beads,
      """
      {"_type": "issue", "id": "b-1", "title": "Epic", "status": "deferred", "issue_type": "bug"}
      {"_type": "issue", "id": "b-2", "title": "Part", "issue_type": "task", "dependencies": [\
      {"depends_on_id": "b-1", "type": "parent-child"}, {"depends_on_id": "b-3", "type": "waits-for"}]}
      {"_type": "issue", "id": "b-3", "title": "Gate", "issue_type": "task"}
      {"_type": "issue", "id": "b-4", "title": "Hello", "issue_type": "message"}
      {"_type": "memory", "key": "k", "value": "v"}
      """)
    #expect(
      try scratch.outlines() == [
        "Epic | idea | wait someday", "Part | idea | blocked_by T-3 | parent T-1", "Gate | idea",
      ])
    #expect(try scratch.task(1).type == .bug && work.refused.isEmpty)
  }

  @Test func aGitHubBlockerInAnotherRepositoryIsNotOurs() throws {
    func issue(_ number: Int, in repository: String = "site") -> String {
      #""number": \#(number), "url": "https://example.com/team/\#(repository)/issues/\#(number)""#
    }
    try scratch.importing(
      .github,
      """
      [{\(issue(1)), "title": "A", "comments": [{"author": {"login": ""}, "body": "Hi"}]}, {\(issue(2)), "title": "B"},
       {\(issue(3)), "title": "C", "blockedBy": {"nodes": [{\(issue(1))}, {\(issue(2, in: "api"))}]}}]
      """)
    #expect(try scratch.outlines().last == "C | idea | blocked_by T-1")
    #expect(try scratch.task(1).comments.map(\.author) == ["Imported"])
  }

  @Test(arguments: [
    (ImportFormat.linear, "Summary,Issue key\nA,S-1", "jira"), (.json, "Summary,Issue key\nA,S-1", "jira"),
    (.csv, #"{"cards": [], "lists": []}"#, "json"), (.beads, #"{"cards": [], "lists": []}"#, "trello"),
  ])
  func theWrongFormatNamesTheRightOne(format: ImportFormat, text: String, right: String) throws {
    let refusal = #expect(throws: TransitError.self) { try scratch.importing(format, text) }
    #expect(refusal?.cause.hasPrefix("This looks like \(right),") == true)
  }

  @Test func anyTableCanBeMapped() throws {
    let table = "Задача;Этап;Notes;Completed\nОдин;В работе;x;FALSE\nДва;Потом;;FALSE\nТри;Потом;;FALSE\n"
    try scratch.writeExport(
      Charset.utf8.convert(Array(table.utf8), to: Charset(typed: "cp1251")).bytes, to: "export")
    let work = try scratch.importing(.csv) { request in
      request.encoding = try Charset(typed: "windows-1251")
      for pair in ["задача=name", "Этап=status", "Notes=metadata"] { try request.mapColumn(pair) }
      try request.mapStatus("в работе=in-progress")
    }
    #expect(try scratch.outlines() == ["Один | in-progress", "Два | idea", "Три | idea"])
    #expect(try scratch.task(1).metadata["import.Notes"] == "x")
    #expect(work.remarks.first == "The status 'Потом' is unknown to Transit, and became idea in 2 records.")
    #expect(work.survey.columns.flatMap(\.fields) == ["name", "status", "metadata", "metadata"])
  }

  @Test func aMappingOrAnEncodingThatCannotHoldIsRefused() throws {
    for pair in ["Nome=due", "Name=colour", "Name"] {
      #expect(throws: TransitError.self) { try scratch.importing(.csv, "Name\nA") { try $0.mapColumn(pair) } }
    }
    for name in ["klingon", "", "UTF-8//IGNORE"] {
      #expect(throws: TransitError.self) { try Charset(typed: name) }
    }
    #expect(try scratch.allTasks().isEmpty)
  }
}
