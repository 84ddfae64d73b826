import TransitBase

/// The words of one tracker, for whoever completes what is being typed.
package struct Vocabulary {
  package typealias Candidate = (word: String, note: String)

  private let allTasks: () -> [TaskSummary]
  private let allProjects: () -> [Project]

  /// Each closure is called only where its words could fit.
  package init(tasks: @escaping () -> [TaskSummary], projects: @escaping () -> [Project]) {
    allTasks = tasks
    allProjects = projects
  }

  /// Each way in which the last word of a query may go on, as it must be written there.
  package func words(at cursor: QueryCursor) -> [Candidate] {
    let start = cursor.word.folded
    guard let name = cursor.field else {
      return QueryField.names.filter { $0.hasPrefix(start) }.map { ($0 + ":", "") }
    }
    guard let field = Result(catching: { try QueryField(named: name) }).success else { return [] }
    return filterValues(of: field, starting: cursor.word).filter { $0.word.folded.hasPrefix(start) }.map {
      (QueryCursor.spelling(of: $0.word), $0.note)
    }
  }

  /// Whether the words at a cursor are the same in every tracker.
  package static func isFixed(at cursor: QueryCursor) -> Bool {
    var isAsked = false
    func nothing<Value>() -> [Value] {
      isAsked = true
      return []
    }
    _ = Vocabulary(tasks: nothing, projects: nothing).words(at: cursor)
    return !isAsked
  }

  package var projects: [Candidate] { allProjects().map { ($0.key, $0.name) } }

  /// The words that a field takes, or else the values that tasks have in it.
  package func values(of field: Plan.Field) -> [Candidate] {
    if case .word(let words) = field.kind { return Self.plain(words.names) }
    return Self.plain(allTasks().flatMap { $0.plan[field] }.map(\.description).uniqued().sorted())
  }

  /// Tasks are spelled as the start has begun, with or without `T-`. Unlikely ones come only where no other fits.
  package func tasks(
    starting start: String, isLikely: (TaskSummary) -> Bool = { !$0.status.isTerminal }
  ) -> [Candidate] {
    let hasPrefix = start.folded.hasPrefix("t")
    func word(for task: TaskSummary) -> String {
      hasPrefix
        ? "\(start.prefix(1))\(task.handle.dropFirst())" : task.number.map { "\($0.value)" } ?? task.handle
    }
    let matching = allTasks().filter { word(for: $0).hasPrefix(start) && ($0.number != nil || !hasPrefix) }
    let likely = matching.filter(isLikely)
    return (likely.isEmpty && !start.isEmpty ? matching : likely).map { (word(for: $0), $0.name) }
  }

  /// Holds at least for the tasks that `tasks(starting:)` can offer.
  package static func condition(forTasksStarting start: String) -> TaskPredicate {
    guard let number = TaskNumber(start) else { return .all([]) }
    let ranges = sequence(first: 1) { $0 * 10 }.prefix { number.value * $0 <= TaskNumber.range.upperBound }
      .compactMap { scale in
        TaskNumber(number.value * scale).flatMap { first in
          TaskNumber(min(first.value + scale - 1, TaskNumber.range.upperBound)).map { first...$0 }
        }
      }
    return .any([.not(.hasNumber)] + ranges.map(TaskPredicate.numbered))
  }

  private func filterValues(of field: QueryField, starting start: String) -> [Candidate] {
    switch field {
    case .fixed(.is): Self.plain(QueryField.State.names)
    case .fixed(.has): Self.plain(QueryField.optionalNames)
    case .fixed(.status): Self.plain(Status.names)
    case .fixed(.type): Self.plain(TaskType.names)
    case .fixed(.project): projects
    case .fixed(.id): tasks(starting: start)
    case .fixed(.created), .fixed(.changed), .fixed(.completed): Self.plain(DateRange.Relative.names)
    case .fixed(.name), .fixed(.description), .fixed(.comment), .metadata: []
    case .plan(let field):
      switch field.kind {
      case .day: Self.plain(field.usualRanges)
      case .period: Self.plain(field.usualValues)
      case .task, .tasks: tasks(starting: start)
      case .word, .line, .tags: Self.plain(field.descriptor.namesPerson ? ["me"] : []) + values(of: field)
      }
    }
  }

  private static func plain(_ words: [String]) -> [Candidate] { words.map { ($0, "") } }
}

extension Plan.Field {
  /// For completion. Empty where the values come from the tracker, or from a list of words.
  package var usualValues: [String] {
    switch kind {
    case .day:
      DateRange.Calendar.dayWords + Weekday.names + (descriptor.takesSomeday ? [Day.someday.description] : [])
    case .period: Period.adverbs
    case .word, .line, .tags, .task, .tasks: []
    }
  }

  /// For completion, where it holds a day.
  package var usualRanges: [String] {
    [descriptor.takesSomeday ? Day.someday.description : "overdue", "tomorrow"] + DateRange.Relative.names
      + Weekday.names
  }
}

extension [TaskSummary] {
  /// The values that the tasks have in a field, the commonest first.
  package func commonestValues(of field: Plan.Field) -> [String] {
    let values = filter(\.hasPlanOrClaim).flatMap { $0.plan[field] }.map(\.description)
    return Dictionary(grouping: values, by: \.folded).sorted {
      ($1.value.count, $0.key) < ($0.value.count, $1.key)
    }.map { $0.value[0] }
  }
}
