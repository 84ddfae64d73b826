import TransitBase
import TransitModel
import TransitSystem

/// A project, and how many of its tasks are neither done nor abandoned.
package typealias CountedProject = (project: Project, activeCount: Int)

extension Snapshot {
  package func tasks(matching query: TaskQuery = TaskQuery()) throws -> [TaskSummary] {
    let scan = try readableScan(trying: TaskPredicate.all(query.conditions).contentTests)
    let predicate = try query.predicate(among: projects)
    let dependencies = predicate.needsDependencies ? scan.dependencies : Dependencies([])
    let found = scan.tasks.compactMap { stored in
      let task = asShown(stored.task)
      return predicate.holds(for: task, passed: stored.passed, dependencies: dependencies) ? task : nil
    }
    return query.arranging(found, projects: projects)
  }

  package func details(of tasks: [TaskSummary]) throws -> [TaskDetail] {
    let stored = try scan().tasks.keyed(by: \.task.uuid)
    return try tasks.compactMap { stored[$0.uuid] }.enumerated().map { index, stored in
      workspace.environment.reportProgress("Reading tasks", index, tasks.count)
      return try detail(of: stored)
    }
  }

  package func board(filter: [ProjectReference]) throws -> Board {
    try Board(
      tasks: readableScan(trying: []).tasks.map { asShown($0.task) }, projects: projects, filter: filter,
      now: workspace.environment.now, zone: workspace.environment.zone)
  }

  /// Each task's absolute path.
  package func taskPaths() throws -> [UUID: String] {
    try scan().tasks.keyed(by: \.task.uuid).mapValues { Path.join(workspace.folder.path, $0.path) }
  }

  /// The tasks that wait for a number, oldest first.
  package func provisionalTasks() throws -> [TaskSummary] {
    try scan().tasks.map(\.task).filter { $0.number == nil }.sorted { $0.isOlder(than: $1) }
  }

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
