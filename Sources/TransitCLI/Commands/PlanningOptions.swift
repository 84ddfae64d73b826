import TransitBase
import TransitModel

extension Option {
  /// In the order of `Plan.Field`.
  static let planning: [Option] = [
    Option(name: "priority", value: "PRIORITY", help: Priority.names.listed("or")),
    Option(name: "label", value: "LABEL", repeats: true, help: "Add a label"),
    Option(name: "assignee", value: "ASSIGNEE", help: "Who is to do it"),
    Option(
      name: "due", value: "DAY", choices: ["today", "tomorrow"] + Weekday.names,
      help: "YYYY-MM-DD, today, tomorrow or the next such weekday"),
    Option(name: "milestone", value: "MILESTONE", help: "What it is a part of"),
    Option(name: "blocked-by", value: "TASK", repeats: true, help: "Add a task that must be finished first"),
  ]

  /// Likewise.
  static let planFilters: [Option] = [
    Option(name: "priority", value: "PRIORITY", repeats: true, help: "Only these priorities"),
    Option(name: "label", value: "LABEL", repeats: true, help: "Only tasks with one of these labels"),
    Option(name: "assignee", value: "ASSIGNEE", repeats: true, help: "Only these assignees"),
    Option(
      name: "due", value: "RANGE",
      choices: ["overdue", "tomorrow"] + DateRange.Relative.names + Weekday.names,
      help: "Only tasks due in RANGE; also overdue, tomorrow, friday or ..friday"
    ),
    Option(name: "milestone", value: "MILESTONE", repeats: true, help: "Only these milestones"),
    Option(name: "blocked-by", value: "TASK", repeats: true, help: "Only tasks that one of these blocks"),
  ]
}

extension Invocation {
  func planEdit(today: Day) throws -> PlanEdit {
    var edit = PlanEdit()
    for (field, option) in zip(Plan.Field.allCases, Option.planning) {
      for text in values(option) { try edit.set(field, typed: text, today: today) }
    }
    return edit
  }

  func fill(_ filter: inout PlanFilter, in calendar: DateRange.Calendar) throws {
    func typed(_ field: Plan.Field) -> [String] { values(Option.planFilters[field.position]) }
    filter.priorities = try keywords(Option.planFilters[Plan.Field.priority.position])
    filter.labels = typed(.labels) + typed(.labels).flatMap(\.commaSeparated)
    filter.assignees = typed(.assignee)
    filter.milestones = typed(.milestone)
    filter.due = try typed(.due).last.map { try DateRange(due: $0, in: calendar) }
    filter.blockers = try typed(.blockedBy).flatMap(\.commaSeparated).map(TaskReference.init(typed:))
  }
}
