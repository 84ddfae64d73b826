import Testing
import TransitBase
import TransitModel

@Suite struct SortingTests {
  @Test(arguments: [
    ("priority,due", [2, 1, 3, 4, 5]), ("priority,-due", [1, 2, 3, 4, 5]), ("-priority", [4, 1, 2, 3, 5]),
    ("-due, -number", [4, 1, 2, 5, 3]), ("-name", [5, 4, 3, 2, 1]), ("-id", [5, 4, 3, 2, 1]),
  ])
  func laterKeysSettleTiesAndNoValueComesLast(keys: String, numbers: [Int]) throws {
    let plans = [
      ("high", "2026-05-02"), ("high", "2026-05-01"), ("high", ""), ("low", "2026-06-01"), ("", ""),
    ]
    let tasks = try plans.enumerated().map {
      try task($0 + 1).setting([.priority: $1.0, .due: $1.1]).summary
    }
    #expect(try TaskSorting(typed: keys).sort(tasks, projects: catalog).map(\.number?.value) == numbers)
  }

  @Test(arguments: ["", ",", "-", "due,size"]) func anUnknownKeyIsRefused(keys: String) {
    #expect(throws: TransitError.self) { try TaskSorting(typed: keys) }
  }

  @Test func aProjectMayBeNamedByAStartThatOnlyItHas() throws {
    let projects = ProjectCatalog([
      project("web"), project("website"), project("api"), project("apt", archived: true),
    ])
    #expect(
      try ["web", "WEBS", "ap", "apt"].map { try projects.find(.abbreviated($0)).key } == [
        "web", "website", "api", "apt",
      ])
    #expect(throws: TransitError.self) { try projects.find(.abbreviated("we")) }
    #expect(throws: TransitError.self) { try projects.find(.typed("webs")) }
  }
}
