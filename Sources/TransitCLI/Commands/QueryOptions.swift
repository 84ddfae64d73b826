import TransitModel

// The words and options with which list, next and export choose tasks.

extension Operand {
  static let searchWords = Operand(name: "WORD", isRequired: false, repeats: true)
}

extension Option {
  static let projectFilter = Option(
    name: "project", letter: "p", value: "PROJECT", repeats: true, help: "Only these projects")
  static let statusFilter = Option(
    name: "status", letter: "s", value: "STATUS", repeats: true, help: "Only these statuses")
  static let typeFilter = Option(
    name: "type", letter: "t", value: "TYPE", repeats: true, help: "Only these types")
  static let metadataFilter = Option(
    name: "metadata", letter: "m", value: "KEY[=VALUE]", repeats: true,
    help: "Only tasks with this metadata key, or this value for it")
  static let completed = Option(
    name: "completed", value: "RANGE", help: "Only tasks done or abandoned in RANGE")
  static let changed = Option(
    name: "changed", value: "RANGE", help: "Only tasks whose status last changed in RANGE")
  static let query = Option(
    name: "query", letter: "q", value: "QUERY",
    help: "Only tasks that match: 'label:ui -is:blocked'. The help for list explains queries")
  static let view = Option(name: "view", value: "VIEW", help: "Only the tasks of a saved view")
  /// What every command that shows several tasks takes.
  static let scope: [Option] = [.query, .view, .projectFilter]
  static let filters: [Option] =
    scope + [
      .statusFilter, .typeFilter, .metadataFilter, .completed, .changed,
    ] + planFilters

  static let all = Option(name: "all", help: "Include finished and snoozed tasks, and archived projects")
  static let sort = Option(
    name: "sort", value: "KEYS", choices: TaskOrder.names,
    help:
      "Order by \(TaskOrder.names.listed("or")). Times sort newest first, and a leading - reverses a key: priority,-due"
  )
  static let limit = Option(name: "limit", value: "N", help: "Show at most N results")
}

extension Invocation {
  /// From the options of `Option.scope` alone.
  var scope: TaskQuery {
    var query = TaskQuery()
    query.text = value(.query)
    query.view = value(.view)
    query.projects = values(.projectFilter).map(ProjectReference.abbreviated)
    return query
  }

  func query(in calendar: DateRange.Calendar) throws -> TaskQuery {
    var query = scope
    query.require(.search(values(.searchWords).joined(separator: " ")))
    query.statuses = try keywords(.statusFilter)
    if has(.typeFilter) { query.require(.type(try keywords(.typeFilter))) }
    for text in values(.metadataFilter) {
      let pair = text.cut(at: "=")
      query.require(.content(.metadata(key: pair?.before ?? text, value: pair?.after)))
    }
    query.require(try value(.completed).map { .completed(try DateRange(typed: $0, in: calendar)) })
    query.require(try value(.changed).map { .changed(try DateRange(typed: $0, in: calendar)) })
    query.conditions += try fieldFilters(in: calendar).map(TaskPredicate.field)
    query.prefersOpen = !has(.all)
    query.prefersAwake = !has(.all)
    query.sorting = try value(.sort).map(TaskSorting.init(typed:))
    query.limit = try count(.limit)
    return query
  }

}
