import TransitBase

/// What a front end asks to change in a plan: first what it clears or removes, then what it sets or adds.
package struct PlanEdit: Sendable {
  private struct Change {
    var clears = false
    var removedTags: [String] = []
    var removedTasks: [TaskReference] = []
    var values: [Plan.Value] = []
    /// These become values once they are found.
    var tasks: [TaskReference] = []
  }

  private var changes: [Plan.Field: Change] = [:]

  package init() {}

  package mutating func clear(_ field: Plan.Field) { changes[field, default: Change()].clears = true }

  /// Takes a value as a person types it. Lists have commas between their items, and nothing at all clears the field.
  package mutating func set(_ field: Plan.Field, typed text: String, in calendar: DateRange.Calendar) throws {
    if text.isBlank { return clear(field) }
    let items: [String] =
      switch field.kind {
      case .word(let words): [try words.init(abbreviated: text).rawValue]
      case .day, .line, .period, .task: [text]
      case .tags, .tasks: text.typedItems
      }
    for item in items { try set(field, given: item, in: calendar) }
  }

  /// Takes a value or one item of a list, as a program gives it.
  package mutating func set(_ field: Plan.Field, given text: String, in calendar: DateRange.Calendar) throws {
    var change = changes[field] ?? Change()
    switch field.kind {
    case .day where text.isBlank, .line where text.isBlank, .period where text.isBlank,
      .task where text.isBlank, .word where text.isBlank:
      change.clears = true
    case .day: change.values.append(.day(try field.someday(in: text) ?? calendar.day(typed: text)))
    case .word, .line, .tags, .period: change.values.append(try field.value(spelled: text))
    case .task, .tasks: change.tasks.append(try TaskReference(typed: text))
    }
    changes[field] = change
  }

  /// Takes some items out of a list, or clears any other field.
  package mutating func remove(_ items: [String], from field: Plan.Field) throws {
    switch field.kind {
    case .word, .day, .line, .period, .task: clear(field)
    case .tags: changes[field, default: Change()].removedTags += items
    case .tasks: changes[field, default: Change()].removedTasks += try items.map(TaskReference.init(typed:))
    }
  }

  package func touches(_ field: Plan.Field) -> Bool { changes[field] != nil }

  func applied(to original: Plan, finding find: (TaskReference) throws -> TaskSummary) throws -> Plan {
    var plan = original
    for field in Plan.Field.allCases {
      guard let change = changes[field] else { continue }
      func heldValue(_ reference: TaskReference) -> Plan.Value? {
        // A task that cannot be found in this checkout can still be kept or removed.
        let task = Result { try find(reference) }.success
        return original[field].first { value in
          guard let held = value.task?.reference else { return false }
          return held == reference || task.map(held.names) == true
        }
      }
      if change.clears { plan[field] = [] }
      let removedTags = change.removedTags.map(\.folded)
      let removedTasks = change.removedTasks.compactMap(heldValue)
      plan[field].removeAll { removedTags.contains($0.description.folded) || removedTasks.contains($0) }
      let tasks = try change.tasks.map { try heldValue($0) ?? .task(TaskLink(find($0))) }
      plan.add(change.values + tasks, to: field)
    }
    return plan
  }
}
