/// Which tasks to show, and in what order. Several values of one filter mean any of them.
package struct TaskQuery: Sendable {
  package var projects: [ProjectReference] = []
  package var statuses: [Status] = []
  package var types: [TaskType] = []
  /// Applied while the files are read, since `run` sees only summaries.
  package var content = ContentFilter()
  package var completed: DateRange?
  package var changed: DateRange?
  package var fields: [FieldFilter] = []
  /// Leaves out finished tasks and archived projects, unless a filter asks for them.
  package var prefersOpen = false
  package var order = TaskOrder.number
  package var limit: Int?

  package init() {}

  package func run(
    on tasks: [TaskSummary], projects catalog: ProjectCatalog, dependencies: Dependencies = Dependencies([])
  ) throws -> [TaskSummary] {

    let keys = try catalog.keys(of: projects, otherwise: onlyOpen ? catalog.active : catalog.all)
    let found = tasks.filter { task in
      (admits(task.status) || task.claim?.recordedStatus.map(statuses.contains) == true)
        && matchesFields(of: task)
        && keys.contains(task.project)
        && fields.allSatisfy { $0.matches(task, dependencies: dependencies) }
    }
    let sorted = order.sort(found, projects: catalog)
    return limit.map { Array(sorted.prefix($0)) } ?? sorted
  }

  /// The cheapest test, and the one that usually rules out most tasks.
  package func admits(_ status: Status) -> Bool {
    statuses.isEmpty ? !(onlyOpen && status.isTerminal) : statuses.contains(status)
  }

  private var onlyOpen: Bool { prefersOpen && statuses.isEmpty && completed == nil }

  private func matchesFields(of task: TaskSummary) -> Bool {
    guard types.isEmpty || types.contains(task.type)
    else { return false }
    if let changed, !changed.contains(task.datedStatus.changed) { return false }
    guard let completed else { return true }
    return task.completed.map(completed.contains) ?? false
  }
}

extension ProjectCatalog {
  /// The keys of the projects that a filter names, or of `unfiltered` if it names none.
  package func keys(of filter: [ProjectReference], otherwise unfiltered: [Project]) throws -> Set<String> {
    Set((filter.isEmpty ? unfiltered : try filter.map { try find($0) }).map(\.key))
  }
}
