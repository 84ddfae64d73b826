import TransitBase

/// A query's test of one optional field. Several values mean any of them, and text matches in any case.
package struct FieldFilter: Sendable {
  private enum Test {
    case text(folded: [String])
    case day(DateRange)
    case task([TaskReference])
  }

  let field: Plan.Field
  private let test: Test

  package init(_ field: Plan.Field, within range: DateRange) {
    self.field = field
    test = .day(range)
  }

  package init(_ field: Plan.Field, naming tasks: [TaskReference]) {
    self.field = field
    test = .task(tasks)
  }

  /// From values as a person types them; nil if there are none.
  package init?(_ field: Plan.Field, typed texts: [String], in calendar: DateRange.Calendar) throws {
    let items = texts.flatMap(\.typedItems)
    // An empty word is refused, where leaving it out would filter nothing.
    let words = texts.flatMap { $0.split(separator: ",", omittingEmptySubsequences: false) }
    let wanted: [String] =
      switch field.kind {
      case .word(let type): try words.map { try type.init(abbreviated: String($0)).rawValue }
      case .day, .line: texts
      // A tag may have a comma of its own.
      case .tags: texts + items
      case .period, .task, .tasks: items
      }
    try self.init(field, given: wanted, in: calendar)
  }

  /// From whole values, as a program gives them; nil if there are none.
  package init?(_ field: Plan.Field, given texts: [String], in calendar: DateRange.Calendar) throws {
    guard let last = texts.last else { return nil }
    self.field = field
    switch field.kind {
    case .word, .period:
      test = .text(folded: try texts.map { try field.value(spelled: $0).description.folded })
    case .day:
      test = .day(
        try field.someday(in: last).map { DateRange(only: $0, in: calendar) }
          ?? DateRange(due: last, in: calendar))
    case .line, .tags: test = .text(folded: texts.map(\.withoutSpaceAround.folded))
    case .task, .tasks: test = .task(try texts.map(TaskReference.init(typed:)))
    }
  }

  /// Whether `matches` needs to look other tasks up.
  var namesTasks: Bool { if case .task = test { true } else { false } }

  func matches(_ task: TaskSummary, dependencies: Dependencies) -> Bool {
    guard task.hasPlanOrClaim else { return false }
    let values = task.plan[field]
    switch test {
    case .text(let wanted):
      return values.contains { wanted.contains($0.description.folded) }
    case .day(let range):
      if range.meansOpenTasks, task.status.isTerminal { return false }
      return values.compactMap(\.day).contains(where: range.contains)
    case .task(let wanted):
      return values.compactMap(\.task).contains { held in
        wanted.contains { $0 == held.reference || dependencies[held].map($0.names) == true }
      }
    }
  }
}
