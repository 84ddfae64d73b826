import TransitModel

extension Tracker {
  /// The tasks that a query finds and that wait for no other, the best first.
  ///
  /// Unless it says otherwise, those are the unstarted ones, of the current repository's project if there is one.
  package func recommendations(for original: TaskQuery, inAllProjects: Bool) throws -> (
    tasks: [Recommendation], projects: ProjectCatalog, scope: Project?
  ) {
    var query = original
    let catalog = try projects()
    let scope =
      query.projects.isEmpty && !inAllProjects ? catalog.owner(ofRemotes: try remoteURLs(for: catalog)) : nil
    if let scope { query.projects = [.typed(scope.key)] }
    if query.statuses.isEmpty { query.statuses = Recommendation.unstarted }
    query.limit = nil
    let (found, dependencies) = (try tasks(matching: query).tasks, try dependencies())
    warnOfCycles(in: dependencies)
    let free = found.filter {
      dependencies.openBlockers(of: $0).isEmpty
        && (!query.projects.isEmpty || !catalog[$0.project].isArchived)
    }
    return (
      Array(Recommendation.ranking(free, calendar: calendar).prefix(original.limit ?? .max)), catalog, scope
    )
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
