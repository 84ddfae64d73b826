import TransitBase
import TransitModel

extension Snapshot {
  /// Who waits for whom.
  package func dependencies() throws -> Dependencies { try knownDependencies.get() }

  /// The tasks that a task names, as far as they can be read here; the others show as missing.
  package func dependencies(of task: TaskSummary) -> Dependencies {
    dependencies(of: task, following: task.plan.links, andParents: false)
  }

  /// Those that can keep a task from starting: its parents however far up, all their blockers, and the parents of those.
  func dependencies(blocking task: TaskSummary) -> Dependencies {
    let parents = tasks(reachedBy: [task.plan.parent].compactMap { $0 }, andParents: true).tasks
    return dependencies(of: task, following: ([task] + parents).flatMap(\.plan.links), andParents: true)
  }

  private func dependencies(of task: TaskSummary, following links: [TaskLink], andParents: Bool)
    -> Dependencies
  {
    let named = tasks(reachedBy: links, andParents: andParents)
    var dependencies = Dependencies([task] + named.tasks)
    dependencies.unreadable = named.unreadable
    return dependencies
  }

  private func tasks(reachedBy links: [TaskLink], andParents: Bool) -> (
    tasks: [TaskSummary], unreadable: Set<TaskLink>
  ) {
    var tasks: [TaskSummary] = []
    var unreadable: Set<TaskLink> = []
    var seen: Set<TaskLink> = []
    var waiting = links[...]
    while let link = waiting.popFirst() {
      guard seen.insert(link).inserted else { continue }
      switch Result(catching: { try task(link.reference).task.summary }) {
      case .success(let other):
        tasks.append(other)
        if andParents, let parent = other.plan.parent { waiting.append(parent) }
      case .failure(let error): if TransitError(error).code == .invalidFile { unreadable.insert(link) }
      }
    }
    return (tasks, unreadable)
  }

  /// The tasks that a query finds and that wait for no other, be it a blocker or a subtask. Unless it names projects, those are of the current
  /// repository's project, which is then the `scope`, or else of any that is not archived.
  package func startableTasks(matching original: TaskQuery, inAllProjects: Bool) throws -> (
    tasks: [TaskSummary], snoozedCount: Int, scope: Project?
  ) {
    var query = original
    let namesProject = !query.projects.isEmpty || !query.condition.wantedProjects.isEmpty
    let scope = try !namesProject && !inAllProjects ? workspace.checkout.ownProject(among: projects) : nil
    if let scope { query.projects = [.typed(scope.key)] }
    if query.projects.isEmpty { query.require(.project(keys: try query.projectKeys(among: projects))) }
    query.require(.not(.any([.blocked, .hasOpenSubtasks])))
    query.prefersAwake = true
    let found = try selection(by: query)
    try warnOfCycles()
    return (found.tasks, found.snoozedCount, scope)
  }

  /// Refuses changes that make a cycle, and warns of those that make a deadlock.
  func checkLinks(after changes: [TaskChange]) throws {
    guard changes.contains(where: \.changesLinks) else { return }
    let dependencies = Dependencies(try scan().summaries(after: changes))
    try dependencies.requireNoCycle(after: changes)
    warnOfDeadlocks(in: dependencies, through: Set(changes.map(\.after.uuid)))
  }

  /// - Parameter task: Only those that it is part of; nil for all.
  package func warnOfCycles(through task: UUID? = nil) throws {
    let cycles = try dependencies().cycles.filter { cycle in
      task.map(cycle.tasks.map(\.uuid).contains) ?? true
    }
    for cycle in cycles.prefix(5) where !cycle.tasks.contains(where: \.status.isTerminal) {
      workspace.warn("There is a cycle of \(cycle.noun): \(cycle). Remove one: \(cycle.removal)")
    }
    try warnOfDeadlocks(in: dependencies(), through: task.map { [$0] })
  }

  /// - Parameter tasks: Only those that one of them is part of; nil for all.
  func warnOfDeadlocks(in dependencies: Dependencies, through tasks: Set<UUID>?) {
    let deadlocks = dependencies.deadlocks.filter { tasks?.isDisjoint(with: $0.tasks.map(\.uuid)) != true }
    for deadlock in deadlocks.prefix(5) { workspace.warn("\(deadlock.cause) \(Deadlock.remedy)") }
  }
}
