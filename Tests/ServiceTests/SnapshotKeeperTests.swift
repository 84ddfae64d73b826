import Foundation
import Testing
import TransitModel
import TransitService
import TransitStore

@Suite struct SnapshotKeeperTests {
  private let scratch: Scratch
  private let keeper = SnapshotKeeper()

  private var kept: Service {
    var service = scratch.service
    service.keeper = keeper
    return service
  }

  init() throws {
    scratch = try Scratch()
    try scratch.call("create_task", #"{"name": "Dark mode", "type": "bug", "metadata": {"size": "xl"}}"#)
    try scratch.call("create_task", #"{"name": "Login", "type": "bug", "description": "Needs T-1, Café."}"#)
    try scratch.write("# By hand\n\nAlso after T-1, in the café.\n", to: "tasks/note.md")
  }

  private func names(matching text: String, from service: Service) throws -> [String] {
    var query = TaskQuery()
    query.text = text
    return try service.tasks(matching: query).result.get().tasks.map(\.name)
  }

  @Test func oneReadingAnswersEachQueryAsAFreshOneDoes() throws {
    let queries = ["dark", "café", "meta.size:xl", "-dark", "description:needs OR hand", "type:bug"]
    for text in queries {
      let fresh = try names(matching: text, from: scratch.service)
      #expect(!fresh.isEmpty, "\(text)")
      #expect(try names(matching: text, from: kept) == fresh, "\(text)")
    }
    #expect(
      try kept.task(reference(1)).result.get().backlinks.mentioning.map(\.name) == ["Login", "By hand"])
  }

  @Test func aSavedFileAndACommitCountAtOnce() throws {
    #expect(try names(matching: "night", from: kept) == [])
    try scratch.replace("Dark", with: "Night", in: "tasks/T-1.md")
    #expect(try names(matching: "night", from: kept) == ["Night mode"])
    try scratch.add("Night owl")
    #expect(try names(matching: "night", from: kept) == ["Night mode", "Night owl"])
  }

  @Test func aReplacedFolderAndANewSettingCountAtOnce() throws {
    try scratch.call("update_task", #"{"displayId": 1, "assignee": "Robin"}"#)
    #expect(try names(matching: "assignee:me", from: kept) == [])
    try scratch.git("config", "user.name", "Robin")
    #expect(try names(matching: "assignee:me", from: kept) == ["Dark mode"])
    try FileManager.default.moveItem(atPath: scratch.root + "/.transit", toPath: scratch.top + "/backup")
    try FileManager.default.copyItem(atPath: scratch.top + "/backup", toPath: scratch.root + "/.transit")
    try scratch.replace("Dark", with: "Night", in: "tasks/T-1.md")
    #expect(try names(matching: "assignee:me", from: kept) == ["Night mode"])
  }

  @Test func aClonesFirstClaimCountsAtOnce() throws {
    try scratch.call("update_task_status", #"{"displayId": 1, "status": "in-progress"}"#)
    #expect(try names(matching: "is:claimed", from: kept) == [])
    try scratch.call("claim_task", #"{"displayId": 1, "holder": "worker"}"#)
    #expect(try names(matching: "is:claimed", from: kept) == ["Dark mode"])
  }

  @Test func oneCallsOwnWarningIsNotGivenToTheNext() throws {
    try scratch.replace("type: bug", with: "type: bug\nblocked_by: [T-2]", in: "tasks/T-1.md")
    try scratch.replace("type: bug", with: "type: bug\nblocked_by: [T-1]", in: "tasks/T-2.md")
    for _ in 1...2 {
      #expect(kept.nextTasks(matching: TaskQuery(), inAllProjects: true).warnings.count == 1)
      #expect(kept.tasks(matching: TaskQuery()).warnings == [])
    }
  }

  @Test func everyCallHearsOfABrokenFile() throws {
    try scratch.replace("status: idea", with: "status: [", in: "tasks/T-1.md")
    let first = kept.tasks(matching: TaskQuery()).warnings
    #expect(first.count == 1)
    #expect(kept.tasks(matching: TaskQuery()).warnings == first)
  }
}
