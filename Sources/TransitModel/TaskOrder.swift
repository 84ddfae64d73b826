import TransitBase

/// An order for a list of tasks. Times run newest first, and ties go to the lower number.
package enum TaskOrder: String, Keyword {
  case number, status, name, project, type, created, changed, completed
  case priority, due, assignee, milestone, labels

  package static let noun = "sort key"

  /// `p` and `pr` mean the project.
  package init(typed text: String) throws(TransitError) {
    self = ["p", "pr"].contains(text.trimmed.folded) ? .project : try TaskOrder(abbreviated: text)
  }

  package func sort(_ tasks: [TaskSummary], projects: ProjectCatalog) -> [TaskSummary] {
    switch self {
    case .number: tasks.sorted { $0.number?.value ?? .max }
    case .status: tasks.sorted(by: \.status.position)
    case .name: tasks.sorted(by: \.name.folded)
    case .project: tasks.sorted { projects[$0.project].name.folded }
    case .type: tasks.sorted(by: \.type.position)
    case .created: tasks.sorted { -$0.created.milliseconds }
    case .changed: tasks.sorted { -$0.datedStatus.changed.seconds }
    case .completed: tasks.sorted { $0.completed.map { -$0.milliseconds } ?? .max }
    case .priority: tasks.sorted { $0.plan.priority?.position ?? .max }
    case .due: tasks.sorted { $0.plan.due?.daysSince1970 ?? .max }
    case .assignee: tasks.sorted { Self.unsetLast($0.plan.assignee) }
    case .milestone: tasks.sorted { Self.unsetLast($0.plan.milestone) }
    case .labels: tasks.sorted { Self.unsetLast($0.plan.labels.map(\.folded).min()) }
    }
  }

  private static func unsetLast(_ text: String?) -> String { text.map { "0" + $0.folded } ?? "1" }
}
