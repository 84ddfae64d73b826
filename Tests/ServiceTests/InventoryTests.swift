import Synchronization
import Testing
import TransitBase
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitViews

/// A write reads few files. These show what it still notices, and what notices the rest.
@Suite struct InventoryTests {
  private final class Count: Sendable {
    let value = Atomic(0)
  }

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    for name in ["One", "Two", "Three"] { try scratch.add(name) }
  }

  @Test func writesScanNothingUntilAnotherHandAddsAFileOrCommits() throws {
    func scanCount() throws -> Int {
      let count = Count()
      var service = scratch.service
      service.environment.listener.scanned = { _ in count.value.add(1, ordering: .relaxed) }
      var comment = TaskEdit()
      comment.comment = "Seen"
      _ = try service.addTask(renaming(to: "More")).result.get()
      _ = try service.editTask(reference(1), comment).result.get()
      _ = try service.editTask(reference(4), TaskEdit(status: .done)).result.get()
      return count.value.load(ordering: .relaxed)
    }
    #expect(try scanCount() == 0)
    try scratch.git("commit", "--allow-empty", "--message", "Code")
    #expect(try scanCount() == 0)
    try scratch.git("mv", ".transit/tasks/T-2.md", ".transit/tasks/two.md")
    #expect(try scanCount() == 1)
    try scratch.git("commit", "--message", "Rename")
    #expect(try [scanCount(), scanCount()] == [1, 0])
    #expect(try move(2).result.get().detail.path.hasSuffix("two.md"))
  }

  @Test func aSharedNumberIsRefusedOnceItsOtherHolderIsCommitted() throws {
    try scratch.replace("id: T-2", with: "id: T-1", in: "tasks/T-2.md")
    try scratch.git("commit", "--all", "--message", "By hand")
    for _ in 1...2 { #expect(try move(1).refusal?.code == .ambiguousTask) }
    #expect(try move(3).refusal == nil)
    #expect(try move(1).refusal?.code == .ambiguousTask)
  }

  @Test(arguments: [true, false])
  func anEditThatHidASharedNumberMayBeThrownAway(wasSeenFirst: Bool) throws {
    try scratch.replace("id: T-2", with: "id: T-1", in: "tasks/T-2.md")
    try scratch.git("commit", "--all", "--message", "By hand")
    if wasSeenFirst { #expect(try move(1).refusal?.code == .ambiguousTask) }
    try scratch.replace("id: T-1", with: "id: T-2", in: "tasks/T-2.md")
    #expect(try move(3).refusal == nil)
    try scratch.git("checkout", "--", ".transit")
    #expect(try move(1).refusal?.code == .ambiguousTask)
  }

  @Test func theNextNumberTypedIntoAnOldFileIsTakenBackByCommit() throws {
    try scratch.replace("id: T-2", with: "id: T-4", in: "tasks/T-2.md")
    #expect(try scratch.add("Four").task.handle == "T-4")
    _ = try scratch.service.commitHandEdits().result.get()
    #expect(
      try scratch.service.tasks(matching: TaskQuery()).result.get().tasks.map(\.name) == [
        "One", "Two", "Three", "Four",
      ])
    #expect(try scratch.task(2).name == "Two")
  }

  @Test func aParentTypedIntoAnotherFileCountsInListsAtOnceAndInWritesOnceCommitted() throws {
    _ = try move(1).result.get()
    try scratch.replace("type: feature", with: "type: feature\nparent: T-1", in: "tasks/T-2.md")
    #expect(try scratch.service.tasks(matching: TaskQuery()).result.get().tasks[0].subtasks.openCount == 1)
    _ = try scratch.service.commitHandEdits().result.get()
    #expect(try move(1, to: .done).result.get().detail.task.subtasks.openCount == 1)
  }

  @Test func aSharedNumberInANewFileIsRefusedAtOnce() throws {
    let other = try scratch.read("tasks/T-1.md").replacing(
      scratch.task(1).uuid.description, with: UUID.random().description)
    try scratch.write(other, to: "tasks/T-9.md")
    #expect(try move(1).refusal?.code == .ambiguousTask)
  }

  @Test func aNumberTypedIntoAnotherFileIsLeftToListCheckAndCommit() throws {
    try scratch.replace("id: T-2", with: "id: T-1", in: "tasks/T-2.md")
    #expect(try move(1).result.get().detail.task.name == "One")
    #expect(
      try scratch.service.tasks(matching: TaskQuery()).result.get().tasks.map(\.handle) == [
        "T-1", "T-1", "T-3",
      ])
    #expect(try String(utf8: scratch.call("check", "{}").encoded()).contains("T-2.md"))
    _ = try scratch.service.commitHandEdits().result.get()
    #expect(try [1, 2].map { try scratch.task($0).name } == ["One", "Two"])
  }

  @Test func aNumberInANewFileIsNotGivenAgain() throws {
    let other = try scratch.read("tasks/T-1.md").replacing(
      scratch.task(1).uuid.description, with: UUID.random().description)
    try scratch.write(other.replacing("id: T-1", with: "id: T-4"), to: "tasks/T-4.md")
    // The write that scans is not the one that needs a number.
    _ = try move(1).result.get()
    #expect(try scratch.add("Next").task.handle == "T-5")
  }

  @Test func aHandEditOfTheTaskItselfIsKept() throws {
    try scratch.replace("# One", with: "# First", in: "tasks/T-1.md")
    #expect(try move(1).result.get().detail.task.name == "First")
  }

  @Test func subtasksAndTheBlockersOfParentsAreStillNamed() throws {
    try scratch.call("update_task", #"{"displayId": 2, "parent": 1}"#)
    try scratch.call("update_task", #"{"displayId": 1, "blockedBy": [3]}"#)
    #expect(
      try move(2, to: .inProgress).warnings.map(\.shellText).joined().contains(
        "T-2 is part of T-1, which still waits for T-3"))
    let finished = try move(1, to: .done)
    #expect(try finished.result.get().detail.task.subtasks.openCount == 1)
    #expect(finished.warnings.map(\.shellText).joined().contains("1 open subtask"))
  }

  private func move(_ number: Int, to status: Status = .spec) throws -> Reply<TaskOutcome> {
    scratch.service.editTask(try reference(number), TaskEdit(status: status))
  }
}
