import TransitBase

/// An order for a list of tasks. Times run newest first, and ties go to the lower number.
package enum TaskOrder: Keyword {
  case number, status, name, project, type, created, changed, completed
  case field(Plan.Field)

  package static let noun = "sort key"

  package static let allCases: [TaskOrder] =
    [.number, .status, .name, .project, .type, .created, .changed, .completed] + sortableFields.map(field)

  package init?(rawValue: String) {
    guard let match = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
    self = match
  }

  /// `p` and `pr` mean the project.
  package init(typed text: String) throws(TransitError) {
    self = ["p", "pr"].contains(text.trimmed.folded) ? .project : try TaskOrder(abbreviated: text)
  }

  package var rawValue: String {
    switch self {
    case .number: "number"
    case .status: "status"
    case .name: "name"
    case .project: "project"
    case .type: "type"
    case .created: "created"
    case .changed: "changed"
    case .completed: "completed"
    case .field(let field): field.key
    }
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
    case .field(let field): Self.sort(tasks, by: field)
    }
  }

  /// Tasks without a value come last.
  private static func sort(_ tasks: [TaskSummary], by field: Plan.Field) -> [TaskSummary] {
    if case .word(let words) = field.kind {
      let names = words.names
      return tasks.sorted { $0.plan.text(of: field).flatMap(names.firstIndex) ?? .max }
    }
    // Days are written year first, so they sort as text too.
    return tasks.sorted { $0.plan[field].map(\.description.folded).min().map { "0" + $0 } ?? "1" }
  }

  /// Grouped by kind, as help lists them.
  private static var sortableFields: [Plan.Field] {
    func group(of field: Plan.Field) -> Int? {
      switch field.kind {
      case .word: 0
      case .day: 1
      case .line: 2
      case .tags: 3
      case .tasks: nil
      }
    }
    return (0...3).flatMap { wanted in Plan.Field.allCases.filter { group(of: $0) == wanted } }
  }
}
