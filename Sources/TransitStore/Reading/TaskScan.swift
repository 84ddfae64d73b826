import TransitBase
import TransitCounter
import TransitFormat
import TransitModel
import TransitSystem

/// Every file under `tasks`, read once. A write may get a partial one, which is good only for finding and giving numbers.
struct TaskScan {
  var projects: ProjectCatalog
  /// Each task says which of these it passed.
  var tests: [ContentTest]
  /// For a partial scan: whether a file that it did not read is named for a number, and so holds it.
  var isHeldByUnreadFile: (TaskNumber) -> Bool = { _ in false }
  var tasks: [StoredTask] = []
  var broken: [BrokenFile] = []
  /// The paths of tasks with an unknown key, or a planning value that cannot be read.
  var withDoubtfulKeys: [String] = []
  /// Files without a UUID, before they are made into tasks.
  var notes: [(path: String, bytes: [UInt8], note: HandwrittenFile)] = []

  /// The paths of the files that have each UUID which several have, as they are on disk.
  var sharedUUIDs: [UUID: [String]] = [:]

  /// What is wrong with each unreadable task or project, by path.
  var problems: [ExactPath: Problem] {
    Dictionary(
      broken.map { (ExactPath($0.path), $0.problem) }
        + projects.problems.map { (ExactPath(Layout.path(forProject: $0)), $1) }
    ) { first, _ in first }
  }

  /// The numbers that several tasks hold.
  var sharedNumbers: [TaskNumber: [StoredTask]] {
    var seen: Set<TaskNumber> = []
    let shared = Set(tasks.compactMap(\.task.number).filter { !seen.insert($0).inserted })
    return Dictionary(
      tasks.compactMap { stored in stored.task.number.flatMap { shared.contains($0) ? ($0, [stored]) : nil }
      }, uniquingKeysWith: +)
  }

  /// Those of the tests that each task passes, where it passes any.
  var passedTests: [UUID: [ContentTest]] {
    tasks.filter { !$0.passed.isEmpty }.keyed(by: \.task.uuid).mapValues(\.passed)
  }

  var dependencies: Dependencies {
    var dependencies = Dependencies(tasks.map(\.task))
    dependencies.unreadable = Set(broken.flatMap(\.links))
    return dependencies
  }

  /// The same for only the tasks that links join to one task, however indirectly. Those are usually few.
  func dependencies(around start: StoredTask) -> Dependencies {
    var namers: [TaskLink: [StoredTask]] = [:]
    for stored in tasks where stored.task.hasPlanOrClaim {
      for link in stored.task.plan.links { namers[link, default: []].append(stored) }
    }
    let byNumber = tasks.keyed(by: \.task.number)
    lazy var byUUID = tasks.keyed(by: \.task.uuid)
    var found = [start]
    var seen: Set = [start.task.uuid]
    var visitedCount = 0
    while visitedCount < found.count {
      let task = found[visitedCount].task
      visitedCount += 1
      let named = task.plan.links.compactMap { link in
        switch link {
        case .number(let number): byNumber[number]
        case .uuid(let uuid): byUUID[uuid]
        }
      }
      let naming = [TaskLink(task), .uuid(task.uuid)].flatMap { namers[$0] ?? [] }
      found += (named + naming).filter { seen.insert($0.task.uuid).inserted }
    }
    return Dependencies(found.map(\.task))
  }

  /// All tasks as they will be.
  func summaries(after changes: [TaskChange]) -> [TaskSummary] {
    let changed = Set(changes.map(\.after.uuid))
    return tasks.map(\.task).filter { !changed.contains($0.uuid) } + changes.map(\.after.summary)
  }

  /// A request to the counter, which must not give a number that is in use here.
  func numberRequest(for waiting: [UUID]) -> Counter.Request {
    var request = Counter.Request()
    request.tasks = waiting
    let unreadable = Set(broken.flatMap(\.numbers))
    // Hashing every number pays only where many are asked about.
    let inUse = waiting.count > 8 ? Set(tasks.compactMap(\.task.number)) : nil
    request.isTaken = { [tasks, isHeldByUnreadFile] number in
      unreadable.contains(number) || isHeldByUnreadFile(number)
        || inUse?.contains(number) ?? tasks.contains { $0.task.number == number }
    }
    return request
  }

  /// Goes by the files alone. The scan must have tried the predicate's content tests.
  func tasks(where predicate: TaskPredicate) -> [StoredTask] {
    let dependencies = predicate.needsDependencies ? dependencies : Dependencies([])
    return tasks.filter { predicate.holds(for: $0.task, passed: $0.passed, dependencies: dependencies) }
  }

  func index(ofTaskAt path: String) -> Int? {
    let name = Path.name(of: path)
    return tasks.firstIndex { $0.name == name && $0.path.isIdentical(to: path) }
  }

  func uuids(at paths: PathSet) -> Set<UUID> {
    Set(tasks.filter { paths.contains($0.path) }.map(\.task.uuid))
  }

  func tasks(named reference: TaskReference) -> [StoredTask] {
    tasks.filter { reference.matches(number: $0.task.number, uuid: $0.task.uuid) }
  }

  /// The unreadable file that a reference means, if no readable task answers to it.
  func brokenFile(for reference: TaskReference) -> BrokenFile? {
    tasks(named: reference).isEmpty ? broken.first { $0.mayBe(reference) } : nil
  }
}
