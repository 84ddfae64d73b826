import TransitBase

extension Plan {
  /// The optional fields of a task, in the order in which they are written and shown.
  ///
  /// A new field is a case here and an entry below. Everything else follows from its kind.
  package enum Field: CaseIterable, Comparable, Sendable, BitwiseCopyable {
    case priority, labels, assignee, due, milestone, blockedBy, parent, wait, `repeat`

    var entry: FieldDescriptor {
      switch self {
      case .priority:
        FieldDescriptor(
          key: "priority", kind: .word(Priority.self), title: "Priority",
          help: Priority.names.listed("or"), filterHelp: "Only these priorities",
          badge: BadgeStyle(order: 2, mark: "!", inFull: "{} priority"))
      case .labels:
        FieldDescriptor(
          key: "labels", kind: .tags, title: "Labels", flag: "label", mayHoldHash: true,
          help: "Add a label", filterHelp: "Only tasks with one of these labels",
          importNames: ["labels", "label", "tags", "tag"],
          badge: BadgeStyle(order: 5, mark: "#"))
      case .assignee:
        FieldDescriptor(
          key: "assignee", kind: .line, title: "Assignee", namesPerson: true,
          help: "The person who is to do the task", filterHelp: "Only these assignees",
          importNames: ["assignee", "assignees", "assignedto"],
          badge: BadgeStyle(order: 4, mark: "@", inFull: "{}"))
      case .due:
        FieldDescriptor(
          key: "due", kind: .day, title: "Due", jsonKey: "dueDate",
          help: "YYYY-MM-DD, today, tomorrow, a weekday, +3d, +2w, eow or eom (end of week or month)",
          filterHelp: "Only tasks due in RANGE; also overdue, tomorrow, friday or ..+7d",
          importNames: ["due", "duedate", "dueat", "dueon", "deadline"],
          badge: BadgeStyle(order: 3, mark: ""))
      case .milestone:
        FieldDescriptor(
          key: "milestone", kind: .line, title: "Milestone", mayHoldHash: true,
          help: "The milestone that the task belongs to", filterHelp: "Only these milestones",
          badge: BadgeStyle(order: 6, mark: "◆ "))
      case .blockedBy:
        FieldDescriptor(
          key: "blocked_by", kind: .tasks, title: "Blocked by", jsonKey: "blockedBy", flag: "blocked-by",
          help: "Add a task that must be finished first",
          filterHelp: "Only tasks that are blocked by one of these tasks",
          importNames: ["blockedby", "dependson", "depends", "dependencies", "blockers"],
          badge: BadgeStyle(order: 1, mark: "after "))
      case .parent:
        FieldDescriptor(
          key: "parent", kind: .task, title: "Parent",
          help: "Make it a subtask of this task", filterHelp: "Only the subtasks of these tasks",
          importNames: ["parent", "parenttaskid"],
          badge: BadgeStyle(order: 7, mark: "↳ ", inFull: "part of {}"))
      case .wait:
        FieldDescriptor(
          key: "wait", kind: .day, title: "Wait until", takesSomeday: true,
          help: "Snooze the task until this date, or someday",
          filterHelp: "Only tasks snoozed until a date in RANGE, or someday",
          badge: BadgeStyle(order: 0, mark: "snoozed: ", inFull: "snoozed until {}"))
      case .repeat:
        FieldDescriptor(
          key: "repeat", kind: .period, title: "Repeats",
          help: "daily, weekly, monthly, yearly or 'every 2 weeks'",
          filterHelp: "Only tasks that repeat at this interval",
          badge: BadgeStyle(order: 8, mark: "↻ ", inFull: "repeats {}"))
      }
    }
  }
}

package enum Priority: String, Keyword {
  case high, medium, low

  package static let noun = "priority"
}
