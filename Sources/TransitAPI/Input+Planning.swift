import TransitModel

extension Input {
  /// In the order of `Plan.Field`.
  static let planFields: [Schema.Field] = [
    .init("priority", .priority), .init("labels", .oneOrMany(.text)), .init("assignee"), .init("dueDate"),
    .init("milestone"),
    .init("blockedBy", .oneOrMany(.task)),
  ]
  static let planFilterFields: [Schema.Field] = [
    .init("priority", .oneOrMany(.priority)), .init("labels", .oneOrMany(.text)),
    .init("assignee", .oneOrMany(.text)),
    .init("dueDate", dateFilter),
    .init("milestone", .oneOrMany(.text)), .init("blockedBy", .oneOrMany(.task)),
  ]

  /// A value that is given replaces the old one, and null clears it.
  func planEdit(in calendar: DateRange.Calendar) throws -> PlanEdit {
    var edit = PlanEdit()
    for (field, key) in zip(Plan.Field.allCases, Self.planFields.map(\.name)) where json[key] != nil {
      edit.cleared.insert(field)
      switch field {
      case .labels: edit.labels = texts(key)
      case .blockedBy: edit.blockers = try tasks(key)
      case .priority: edit.priority = try keyword(key)
      default: try edit.set(field, typed: text(key) ?? "", today: calendar.today)
      }
    }
    return edit
  }

  func fill(_ filter: inout PlanFilter, in calendar: DateRange.Calendar) throws {
    filter.labels = texts("labels")
    filter.assignees = texts("assignee")
    filter.milestones = texts("milestone")
    filter.priorities = try keywords("priority")
    filter.blockers = try tasks("blockedBy")
    let relative = self["dueDate"]?["relative"]?.string
    filter.due =
      try relative.map { try DateRange(due: $0, in: calendar) } ?? dateRange("dueDate", in: calendar)
  }
}
