import TransitBase
import TransitModel
import TransitSystem

/// A project, and how many of its tasks are neither done nor abandoned.
package typealias CountedProject = (project: Project, activeCount: Int)

extension Snapshot {
  package func tasks(matching query: TaskQuery = TaskQuery()) throws -> [TaskSummary] {
    try selection(by: query).tasks
  }

  /// What a query finds, and how many more tasks it would if they were not snoozed.
  package func selection(by written: TaskQuery) throws -> (tasks: [TaskSummary], snoozedCount: Int) {
    let query = try resolving(written)
    let scan = try readableScan(trying: query.condition.contentTests)
    let predicate = try query.predicate(among: projects)
    let dependencies = try predicate.needsDependencies ? dependencies() : Dependencies([])
    let statuses = Status.allCases.filter(predicate.mayHold)
    let claimed = claims
    var found: [TaskSummary] = []
    found.reserveCapacity(scan.tasks.count)
    // A claim can record the status that a task has on another branch. Without claims, no UUID need be hashed.
    for stored in scan.tasks
    where statuses.contains(stored.task.status) || (!claimed.isEmpty && claimed[stored.task.uuid] != nil) {
      let task = asShown(stored.task)
      if predicate.holds(for: task, passed: stored.passed, dependencies: dependencies) { found.append(task) }
    }
    let snoozedCount = query.removeSnoozed(from: &found, on: workspace.calendar.today)
    return (query.arranging(found, projects: projects), snoozedCount)
  }

  /// The same query, with its text and its view made into conditions.
  package func resolving(_ written: TaskQuery) throws -> TaskQuery {
    var query = written
    if let view = try written.view.map(view(named:)) {
      let own = try view.taskQuery(readBy: queryReader)
      query.conditions += own.conditions
      query.sorting = written.sorting ?? own.sorting
    }
    query.require(try written.text.map(queryReader.predicate))
    query.text = nil
    query.view = nil
    return query
  }

  var queryReader: QueryReader {
    QueryReader(calendar: workspace.calendar, projects: projects, userName: workspace.userName)
  }

  package func details(of tasks: [TaskSummary]) throws -> [TaskDetail] {
    let stored = try scan().tasks.keyed(by: \.task.uuid)
    return try tasks.compactMap { stored[$0.uuid] }.enumerated().map { index, stored in
      workspace.environment.reportProgress("Reading tasks", index, tasks.count)
      return try detail(of: stored)
    }
  }

  /// Every task as its file has it, and the UUIDs in the files that cannot be read.
  package func wholeTasks() throws -> (tasks: [Task], unreadable: Set<UUID>) {
    let scan = try scan()
    return (try scan.tasks.map { try file(of: $0).task }, Set(scan.broken.flatMap(\.uuids)))
  }

  /// The latest versions of a task that were committed, oldest first.
  package func committedVersions(of uuid: UUID) throws -> [Task] {
    try lastCommit.get().versions(of: uuid, at: find(TaskReference(uuid)).path).map(\.task)
  }

  /// Its last column has what was finished lately, whether or not the query names a status.
  package func board(matching written: TaskQuery) throws -> Board {
    let query = try resolving(written)
    let scan = try readableScan(trying: query.condition.contentTests)
    let board = try wholeBoard(of: scan, forProjectsOf: query)
    guard written.isWritten else { return board }
    let passed = scan.passedTests
    return board.narrowed(by: query) { passed[$0.uuid] ?? [] }
  }

  private func wholeBoard(of scan: TaskScan, forProjectsOf query: TaskQuery) throws -> Board {
    let keys = try query.projectKeys(among: projects)
    let isFiltered = !query.projects.isEmpty
    if let lastBoard, lastBoard.keys == keys, lastBoard.isFiltered == isFiltered { return lastBoard.board }
    let board = Board(
      tasks: scan.tasks.map { asShown($0.task) }, projects: projects, keys: keys, isFiltered: isFiltered,
      now: workspace.environment.now, zone: workspace.environment.zone)
    lastBoard = (keys, isFiltered, board)
    return board
  }

  /// Those of the tests that each task passes, where it passes any.
  package func passed(of tests: [ContentTest]) throws -> [UUID: [ContentTest]] {
    try scan(trying: tests).passedTests
  }

  /// Each task's absolute path.
  package func taskPaths() throws -> [UUID: String] {
    try scan().tasks.keyed(by: \.task.uuid).mapValues { Path.join(workspace.folder.path, $0.path) }
  }

  /// The tasks that wait for a number, oldest first.
  package func provisionalTasks() throws -> [TaskSummary] {
    try scan().tasks.map(\.task).filter { $0.number == nil }.sorted { $0.isOlder(than: $1) }
  }

  /// The numbers that several tasks hold, the lowest first.
  package func sharedNumbers() throws -> [TaskNumber] { try scan().sharedNumbers.keys.sorted() }

  /// The readable projects.
  package func projectList(includingArchived: Bool) throws -> [CountedProject] {
    let counts = try scan().tasks.map(\.task).activeCounts
    let readable = projects.all.filter { projects.problems[$0.key] == nil }
    // An empty answer would claim that there are no projects.
    if readable.isEmpty, let key = projects.all.first?.key, let problem = projects.problems[key] {
      throw problem.refusal
    }
    return readable.filter { includingArchived || !$0.isArchived }.map { ($0, counts[$0.key] ?? 0) }
  }

  package func counting(_ project: Project) throws -> CountedProject {
    (project, try scan().tasks.map(\.task).activeCounts[project.key] ?? 0)
  }

  private func readableScan(trying tests: [ContentTest]) throws -> TaskScan {
    let scan = try scan(trying: tests)
    // An empty answer would claim that there are no tasks.
    if scan.tasks.isEmpty, let broken = scan.broken.first { throw broken.problem.refusal }
    return scan
  }
}
