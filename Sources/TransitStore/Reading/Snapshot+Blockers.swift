import TransitModel

extension Workspace {
  /// The tasks that a query finds and that wait for no other. Unless it names projects, those are of the current
  /// repository's project, which is then the `scope`, or else of any that is not archived.
  package func unblockedTasks(matching original: TaskQuery, inAllProjects: Bool) throws -> (
    tasks: [TaskSummary], projects: ProjectCatalog, scope: Project?
  ) {
    var query = original
    let catalog = try projects()
    let scope =
      query.projects.isEmpty && !inAllProjects ? catalog.owner(ofRemotes: try remoteURLs(for: catalog)) : nil
    if let scope { query.projects = [.typed(scope.key)] }
    if query.projects.isEmpty { query.require(.project(keys: Set(catalog.active.map(\.key)))) }
    query.require(.not(.blocked))
    let found = try tasks(matching: query).tasks
    warnOfCycles(in: try dependencies())
    return (found, catalog, scope)
  }

  package func warnOfCycles(in dependencies: Dependencies) {
    for cycle in dependencies.cycles.prefix(5) where !cycle.contains(where: \.status.isTerminal) {
      warn(
        "There is a cycle of blockers: \(Dependencies.describe(cycle)). Remove one: \(Dependencies.removal(in: cycle))"
      )
    }
  }

  /// The tasks that a task waits for, as far as they can be read here; the others show as missing.
  package func dependencies(of task: TaskSummary) -> Dependencies {
    Dependencies(
      [task]
        + task.plan.blockers.compactMap { blocker in
          Result { try self.task(blocker.reference).task.summary }.success
        })
  }
}
