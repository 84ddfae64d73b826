/// An order for a list of tasks. Times run newest first, and ties go to the lower number.
package enum TaskOrder: String, Keyword {
  case number, status, name, project, type, created, changed, completed

  package static let noun = "sort key"

  func sort(_ tasks: [Task], projects: ProjectCatalog) -> [Task] {
    switch self {
    case .number: tasks.sorted { $0.hasLowerNumber(than: $1) }
    case .status: sort(tasks, by: \.status.rank)
    case .name: sort(tasks, by: \.name.folded)
    case .project: sort(tasks) { projects[$0.project].name.folded }
    case .type: sort(tasks, by: \.type.rank)
    case .created: sort(tasks) { -$0.created.milliseconds }
    case .changed: sort(tasks) { -$0.progress.changed.seconds }
    case .completed: sort(tasks) { $0.completed.map { -$0.milliseconds } ?? .max }
    }
  }

  private func sort(_ tasks: [Task], by key: (Task) -> some Comparable) -> [Task] {
    let keys = tasks.map(key)
    return tasks.indices
      .sorted { keys[$0] == keys[$1] ? tasks[$0].hasLowerNumber(than: tasks[$1]) : keys[$0] < keys[$1] }
      .map { tasks[$0] }
  }
}
