import TransitBase
import TransitModel

extension Input {
  static let queryFields = [Schema.Field("query"), Schema.Field("view")]
  static let filterFields =
    projectFields + queryFields + [
      .init("status", .oneOrMany(.status)), .init("type", .oneOrMany(.type)), .init("search"),
      .init("limit", .integer),
    ]

  /// From `query` and `view` alone.
  package var writtenQuery: TaskQuery {
    var query = TaskQuery()
    query.text = text("query")
    query.view = text("view")
    return query
  }

  func query(in calendar: DateRange.Calendar) throws -> TaskQuery {
    var query = writtenQuery
    query.prefersOpen = query.isWritten
    query.require(.search(text("search") ?? ""))
    query.projects = try project().map { [$0] } ?? []
    query.statuses = try keywords("status")
    let types: [TaskType] = try keywords("type")
    if !types.isEmpty { query.require(.type(types)) }
    query.require(try dateRange("completionDate", in: calendar).map(TaskPredicate.completed))
    query.require(try dateRange("lastStatusChangeDate", in: calendar).map(TaskPredicate.changed))
    query.conditions += try fieldFilters(in: calendar).map(TaskPredicate.field)
    query.conditions += metadata.map { .content(.metadata(key: $0.key, value: $0.value)) }
    query.sorting = try text("sort").map(TaskSorting.init(typed:))
    query.limit = try count("limit")
    return query
  }

  package func taskEdit(in calendar: DateRange.Calendar) throws -> TaskEdit {
    var edit = TaskEdit()
    edit.name = text("name")
    edit.description = text("description")
    edit.type = try keyword("type")
    edit.project = try project()
    edit.metadata = metadata
    edit.plan = try planEdit(in: calendar)
    return edit
  }
}
