import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

extension Workspace {
  package func tasks(matching query: TaskQuery) throws -> (tasks: [TaskSummary], projects: ProjectCatalog) {
    let scan = try readableScan(trying: TaskPredicate.all(query.conditions).contentTests)
    let predicate = try query.predicate(among: scan.projects)
    let dependencies = predicate.needsDependencies ? scan.dependencies : Dependencies([])
    let found = scan.tasks.compactMap { stored in
      let task = asShown(stored.task)
      return predicate.holds(for: task, passed: stored.passed, dependencies: dependencies) ? task : nil
    }
    return (query.arranging(found, projects: scan.projects), scan.projects)
  }

  /// Who waits for whom, among the tasks of the last query.
  package func dependencies() throws -> Dependencies { try (lastScan ?? scan()).dependencies }

  /// The whole of each task that the last query found.
  package func details(of found: [TaskSummary]) throws -> [TaskDetail] {
    let scan = try lastScan ?? scan()
    let stored = scan.tasks.keyed(by: \.task.uuid)
    let projects = scan.projects
    return try found.compactMap { stored[$0.uuid] }.enumerated().map { index, stored in
      environment.reportProgress("Reading tasks", index, found.count)
      return detail(of: try file(of: stored, projects: projects).task, at: stored.path, projects: projects)
    }
  }

  package func board(filter: [ProjectReference]) throws -> Board {
    let scan = try readableScan(trying: [])
    return try Board(
      tasks: scan.tasks.map { asShown($0.task) }, projects: scan.projects, filter: filter,
      now: environment.now,
      zone: environment.zone)
  }

  /// Each task's absolute path, as of the last query.
  package func taskPaths() throws -> [UUID: String] {
    Dictionary(try (lastScan ?? scan()).tasks.map { ($0.task.uuid, Path.join(folder.path, $0.path)) }) {
      first, _ in first
    }
  }

  /// The tasks that wait for a number, oldest first.
  package func provisionalTasks() throws -> [TaskSummary] {
    try scan().tasks.map(\.task).filter { $0.number == nil }.sorted { $0.isOlder(than: $1) }
  }

  /// One task. Normally this opens only its own file.
  package func task(_ reference: TaskReference) throws -> TaskDetail {
    let projects = try projects()
    if let expected = expectedTask(reference, projects: projects) { return expected }
    let stored = try find(reference, in: scan())
    return detail(of: try file(of: stored, projects: projects).task, at: stored.path, projects: projects)
  }

  func detail(of task: Task, at path: String, projects: ProjectCatalog) -> TaskDetail {
    var claimed = task
    claimed.summary = asShown(task.summary)
    return TaskDetail(task: claimed, project: projects[task.project], path: Path.join(folder.path, path))
  }

  func file(of stored: StoredTask, projects: ProjectCatalog) throws -> TaskFile {
    try stored.irregularFile?.file ?? readTask(at: stored.path, projects: projects)
  }

  func readTask(at path: String, projects: ProjectCatalog) throws -> TaskFile {
    do {
      return try TaskFile(bytes: folder.read(path, limit: Limits.fileBytes), context: context(projects))
    } catch {
      throw Problem(error).at(display(path))
    }
  }

  /// The one task that a reference names.
  func find(_ reference: TaskReference, in scan: TaskScan) throws -> StoredTask {
    let matches = scan.tasks(named: reference)
    guard let match = try matches.first ?? provisionalTask(given: reference, in: scan) else {
      throw try scan.brokenFile(for: reference)?.problem.refusal ?? notFound(reference)
    }
    guard matches.count <= 1 else {
      let choices = matches.sorted { $0.task.isOlder(than: $1.task) }.map {
        "\($0.task.uuid) (\(display($0.path)))"
      }
      throw TransitError(
        .ambiguousTask, "\(reference) names \(matches.count) tasks.",
        remedy: "Use a UUID: \(choices.listed("or"))."
          + (reference.uuidStart == nil ? " To give each its own number: \(.commit)" : ""))
    }
    return match
  }

  /// The task in the file whose name fits the reference, if the file agrees.
  private func expectedTask(_ reference: TaskReference, projects: ProjectCatalog) -> TaskDetail? {
    guard
      let path = reference.uuidStart.map(Layout.provisionalPath) ?? reference.number.map(Layout.path(for:)),
      // Whatever is wrong with the file, the scan that follows reports it.
      let file = Result(catching: { try readTask(at: path, projects: projects) }).success,
      reference.matches(number: file.task.number, uuid: file.task.uuid),
      !hasLateSave(file.task, besides: path)
    else { return nil }
    return detail(of: file.task, at: path, projects: projects)
  }

  private func hasLateSave(_ task: Task, besides path: String) -> Bool {
    let formerPath = Layout.provisionalPath(uuidStart: task.uuid.short)
    return formerPath != path && folder.contains(formerPath)
  }

  private func readableScan(trying tests: [ContentTest]) throws -> TaskScan {
    let scan = try scan(trying: tests)
    // An empty answer would claim that there are no tasks.
    if scan.tasks.isEmpty, let broken = scan.broken.first { throw broken.problem.refusal }
    return scan
  }
}
