import Foundation
import Testing
import TransitBase
import TransitModel
import TransitService
import TransitStore
import TransitViews

@Suite struct UseCaseTests {
  @Test func aWriteNamesItsCommits() throws {
    let scratch = try Scratch()
    try scratch.add("One")
    let reply = scratch.service.editTask(try reference(1), TaskEdit(status: .spec))
    #expect(try reply.aftermath.commits == [scratch.git("rev-parse", "HEAD")])
    #expect(try scratch.service.editTask(reference(1), TaskEdit(status: .spec)).aftermath.commits.isEmpty)
  }

  @Test func aRemedyIsAValueForTheFrontEndToWord() throws {
    let scratch = try Scratch()
    let remedy = try #require(scratch.service.task(reference(9)).refusal?.remedy)
    #expect(remedy.text { $0 == .listAllTasks ? "press l" : "?" } == "List the tasks: press l")
  }

  @Test func aWarningComesWithTheResultOnce() throws {
    let scratch = try Scratch()
    try scratch.write("---\nuuid: none\n---\n", to: "tasks/broken.md")
    let reply = scratch.service.addTask(renaming(to: "One"))
    #expect(try reply.result.get().task.name == "One")
    #expect(reply.warnings.map { $0.shellText.hasPrefix(".transit/tasks/broken.md") } == [true])
  }

  @Test func everyKindOfWriteStartsTheAutomaticSync() throws {
    let scratch = try Scratch(startingTracker: false)
    try scratch.git("init")
    let hub = try scratch.addRemote()
    try scratch.git("config", "transit.sync", "auto")
    let service = scratch.service
    let writes: [() throws -> Aftermath] = [
      { service.startTracker(in: scratch.root).aftermath },
      { service.addProject(ProjectEdit(name: "Website", description: "The site")).aftermath },
      { service.addTask(renaming(to: "One")).aftermath },
      { service.editTask(try reference(1), TaskEdit(status: .spec)).aftermath },
      { service.undo().aftermath },
    ]
    for write in writes {
      let sync = try #require(try write().automaticSync)
      while sync.isRunning() { Thread.sleep(forTimeInterval: 0.01) }
      #expect(try scratch.git("--git-dir", hub, "rev-parse", "main") == scratch.git("rev-parse", "HEAD"))
    }
  }

  @Test func aNewTaskThatClosesACycleOfBlockersWarnsOfIt() throws {
    let scratch = try Scratch()
    try scratch.add("Build")
    try scratch.replace("type: feature", with: "type: feature\nblocked_by: [2]", in: "tasks/T-1.md")
    var fields = renaming(to: "Test")
    try fields.plan.set(.blockedBy, given: "1", in: scratch.service.calendar)
    let remedy = "Remove one: transit set T-2 --unset blocked-by=T-1"
    #expect(
      scratch.service.addTask(fields).warnings.map(\.shellText) == [
        "There is a cycle of blockers: T-1 waits for T-2 waits for T-1. " + remedy
      ])
    #expect(scratch.service.addTask(fields).warnings.isEmpty)
  }

  @Test func finishingAClaimedTaskEndsItsLease() throws {
    let scratch = try Scratch()
    try scratch.add("One")
    let terms = ClaimTerms(holder: "agent", length: nil, isLocal: false)
    #expect(try scratch.service.claim(reference(1), on: terms).result.get().task.claim?.holder == "agent")
    _ = try scratch.service.editTask(reference(1), TaskEdit(status: .done)).result.get()
    #expect(try scratch.workspace().snapshot().claims.values.map(\.recordedStatus) == [.done])
  }

  @Test func oneServiceTakesWritesFromManyThreads() throws {
    let scratch = try Scratch()
    let service = scratch.service
    DispatchQueue.concurrentPerform(iterations: 6) { _ = service.addTask(renaming(to: "Task \($0)")) }
    #expect(try service.tasks(matching: TaskQuery()).result.get().tasks.map(\.number?.value) == Array(1...6))
    #expect(try scratch.git("status", "--porcelain") == "")
  }

  @Test func mendingAFileFollowsTheCommitSetting() throws {
    let scratch = try Scratch()
    try scratch.add("One")
    try scratch.git("config", "transit.commit", "off")
    let mended = try scratch.read("tasks/T-1.md").replacingOccurrences(of: "# One", with: "# Mended")
    try scratch.replace("status: idea", with: "status: lost", in: "tasks/T-1.md")
    let draft = try scratch.service.openDraft(of: reference(1)).result.get()
    try Data(mended.utf8).write(to: URL(filePath: draft.file.path))
    #expect(scratch.service.save(draft).aftermath.commits.isEmpty)
    #expect(try scratch.task(1).name == "Mended")
  }
}
