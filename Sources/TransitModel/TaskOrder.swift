/// An order for a list of tasks. Times run newest first, and ties go to the lower number.
package enum TaskOrder: String, Keyword {
  case number, status, name, project, type, created, changed, completed

  package static let noun = "sort key"

  package func sort(_ tasks: [TaskSummary], projects: ProjectCatalog) -> [TaskSummary] {
    switch self {
    case .number: tasks.sorted { $0.number?.value ?? .max }
    case .status: tasks.sorted(by: \.status.rank)
    case .name: tasks.sorted(by: \.name.folded)
    case .project: tasks.sorted { projects[$0.project].name.folded }
    case .type: tasks.sorted(by: \.type.rank)
    case .created: tasks.sorted { -$0.created.milliseconds }
    case .changed: tasks.sorted { -$0.progress.changed.seconds }
    case .completed: tasks.sorted { $0.completed.map { -$0.milliseconds } ?? .max }
    }
  }
}
