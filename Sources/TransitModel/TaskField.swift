import TransitBase

/// A part of a task that changes on its own. Comments, which only pile up, are no field.
package enum TaskField: Hashable, Sendable {
  case number, status, name, type, project, description
  case plan(Plan.Field)
  case metadata(String)

  private static let fixed: [TaskField] =
    [.number, .status, .name, .type, .project, .description] + Plan.Field.allCases.map(plan)

  static func all(in task: Task) -> [TaskField] { fixed + task.metadata.keys.map(metadata) }

  package static func differing(between old: Task, and new: Task) -> [TaskField] {
    fixed.filter { !$0.isSame(in: old, and: new) }
      + new.metadata.changedKeys(since: old.metadata).map(metadata)
  }

  /// As the file spells it.
  package var key: String {
    switch self {
    case .number: "id"
    case .status: "status"
    case .name: "name"
    case .type: "type"
    case .project: "project"
    case .description: "description"
    case .plan(let field): field.key
    case .metadata(let key): "metadata." + key
    }
  }

  /// Whether it is a list, which merges as a set.
  package var isList: Bool { if case .plan(let field) = self { field.kind.isList } else { false } }

  /// Nil where the task has no value for it.
  package func text(in task: Task) -> String? {
    switch self {
    case .number: task.number?.description
    case .status: task.status.rawValue
    case .name: task.name
    case .type: task.type.rawValue
    case .project: task.project
    case .description: task.description.isEmpty ? nil : task.description
    case .plan(let field): task.plan.text(of: field)
    case .metadata(let key): task.metadata[key]
    }
  }

  package func isSame(in one: Task, and other: Task) -> Bool {
    guard let first = text(in: one), let second = text(in: other) else {
      return text(in: one) == text(in: other)
    }
    return first.isIdentical(to: second)
  }

  /// Gives a task the value that it had earlier.
  func restore(from old: Task, in task: inout Task, at now: Timestamp) {
    guard self == .status else { return copy(from: old, to: &task) }
    task.datedStatus = task.datedStatus.returned(to: old.datedStatus, at: now)
  }

  /// Gives a task another version's value. A status comes with its dates.
  package func copy(from old: Task, to task: inout Task) {
    switch self {
    case .number: task.number = old.number
    case .status: task.datedStatus = old.datedStatus
    case .name: task.name = old.name
    case .type: task.type = old.type
    case .project: task.project = old.project
    case .description: task.description = old.description
    case .plan(let field): task.plan[field] = old.plan[field]
    case .metadata(let key): task.metadata[key] = old.metadata[key]
    }
  }
}
