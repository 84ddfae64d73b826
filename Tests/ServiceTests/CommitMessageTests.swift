import Testing
import TransitBase
import TransitModel
import TransitService

@Suite struct CommitMessageTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func anEditNamesItsTaskInTheSubjectAndInTrailers() throws {
    try scratch.add("Dark mode")
    try edit([1], TaskEdit(status: .spec))
    #expect(try message() == "T-1: idea → spec (Dark mode)\n\nTask: Dark mode\nTransit-Task: T-1")
    #expect(try scratch.git("log", "-1", "--format=%(trailers:key=Task,valueonly)").trimmed == "Dark mode")
  }

  @Test(arguments: [String(repeating: "long ", count: 30) + "name", String(repeating: "暗", count: 60)])
  func aNameIsCutToFit72Columns(name: String) throws {
    try scratch.add(name)
    try edit([1], TaskEdit(status: .spec))
    _ = try scratch.service.undo().result.get()
    for subject in try scratch.subjects().prefix(2) {
      let columns = subject.count + subject.count { $0 == "暗" }
      #expect((70...72).contains(columns), "\(subject)")
      #expect(subject.hasSuffix("…)"))
      #expect(subject.contains("T-1: idea → spec (" + name.prefix(9)))
    }
  }

  @Test func aChangeToSeveralSaysWhatChanged() throws {
    for name in ["One", "Two", "Three", "Four", "Five"] { try scratch.add(name) }
    try edit([1, 2], priority("low"))
    #expect(try scratch.subjects().first == "T-1, T-2: priority low (One; Two)")
    try edit([1, 2, 3, 4, 5], priority("high"))
    let lines = try message().lines
    #expect(lines[0] == "5 tasks: edit priority → high (One; Two; Three; Four; Five)")
    #expect(
      lines[2...4] == [
        "T-1: priority low → high (One)", "T-2: priority low → high (Two)", "T-3: priority high (Three)",
      ])
    #expect(lines.suffix(5) == (1...5).map { "Transit-Task: T-\($0)" })
  }

  @Test func mixedHandEditsAreListedByTopic() throws {
    for name in ["One", "Two", "Three", "Four"] { try scratch.add(name) }
    for number in 1...3 {
      try scratch.replace("status: idea", with: "status: spec", in: "tasks/T-\(number).md")
    }
    try scratch.replace("type: feature", with: "type: bug", in: "tasks/T-4.md")
    try scratch.write("# Five\n", to: "tasks/five.md")
    _ = try scratch.service.commitHandEdits().result.get()
    #expect(try scratch.subjects().first == "5 tasks: edit status, type; 1 new (One; Two; Three; Four; Five)")
  }

  @Test func theTrailerSelectsOneTaskExactly() throws {
    for number in 1...10 { try scratch.add(number == 2 ? "After T-1" : "Task") }
    try edit([1, 10], TaskEdit(status: .done))
    let found = try scratch.git("log", "--format=%s", "--grep=^Transit-Task: T-1$").lines
    #expect(found == ["T-1, T-10: idea → done (Task)", "T-1: new feature: Task"])
  }

  @Test func aTasksNameClosesNoOtherTask() throws {
    try scratch.add("Fixes T-7")
    var edit = TaskEdit()
    edit.description = "Why"
    try self.edit([1], edit)
    #expect(ClosingWords.tasks(in: try message()) == [])
    let squash = "Login\n\n* \(try message())\n\n* T-1: idea → spec (Fixes T-7)\n\n* T-1: trim it (fixes T-1)"
    #expect(ClosingWords.tasks(in: squash).map(\.value) == [1])
  }

  @Test(arguments: [
    ("Fixes #12", "'Fixes' #12"), ("Crash (CLOSED: acme/shop#3)", "Crash ('CLOSED': acme/shop#3)"),
    ("reopen !4, resolve GH-5", "'reopen' !4, 'resolve' GH-5"), ("Closing issue #6", "'Closing' issue #6"),
    ("Fix http://h/a/b/issues/7", "'Fix' http://h/a/b/issues/7"),
    ("Fix the #8 prefix #9", "Fix the #8 prefix #9"), ("Fix C# build!", "Fix C# build!"),
  ])
  func aTasksNameClosesNoIssueOnAHost(name: String, written: String) throws {
    try scratch.add(name)
    try edit([1], TaskEdit(status: .spec))
    #expect(try message() == "T-1: idea → spec (\(written))\n\nTask: \(written)\nTransit-Task: T-1")
    _ = try scratch.service.undo().result.get()
    #expect(try scratch.subjects().first == "Undo T-1: idea → spec (\(written))")
    #expect(try scratch.subjects().contains("T-1: new feature: " + written))
  }

  private func priority(_ word: String) throws -> TaskEdit {
    var edit = TaskEdit()
    try edit.plan.set(.priority, typed: word, in: scratch.service.calendar)
    return edit
  }

  private func edit(_ numbers: [Int], _ edit: TaskEdit) throws {
    _ = try scratch.service.editTasks(numbers.map(reference), edit).result.get()
  }

  private func message() throws -> String { try scratch.git("log", "-1", "--format=%B").trimmed }
}
