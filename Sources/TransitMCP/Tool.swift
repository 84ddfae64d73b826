import TransitAPI
import TransitBase
import TransitHTML
import TransitJSON
import TransitModel
import TransitStore

/// An operation as MCP has it: its result is always an object, and a list of tasks comes a page at a time.
struct Tool {
  private static let pageSizes = (standard: 50, largest: 200)
  private static let views: [String: AppView] = [
    "create_task": .created, "query_tasks": .tasks, "next_tasks": .tasks, "get_task": .tasks,
    "get_board": .board,
  ]

  private static let withRows: Set = ["query_tasks", "next_tasks", "get_board"]
  /// Their operations have no `limit` of their own.
  private static let withLongLists: Set = [
    "get_task", "get_task_history", "get_report", "check", "query_projects", "query_views",
  ]

  struct Answer {
    let value: JSON
    /// With every key of each row, where the caller chose only some. A view draws this.
    var forView: JSON?
    var warnings: [Message] = []
  }

  let operation: Operation

  init(_ operation: Operation) { self.operation = operation }

  var description: JSON {
    let effects = operation.effects
    // Any write may push: a number, a claim, or an automatic sync.
    let annotations: JSON = [
      "readOnlyHint": .bool(effects.isEmpty), "destructiveHint": .bool(effects.contains(.overwrites)),
      "idempotentHint": .bool(!effects.contains(.adds)), "openWorldHint": .bool(!effects.isEmpty),
    ]
    let tool: JSON = [
      "name": .string(operation.name), "description": .string(operation.summary),
      "inputSchema": input.plainJSONSchema,
      "outputSchema": outputWithNotes.jsonSchema, "annotations": annotations,
    ]
    return tool.adding(
      Self.views[operation.name].map { ["_meta": ["ui": ["resourceUri": .string($0.uri)]]] } ?? [:])
  }

  var input: Schema { .object(operation.fields + ownFields) }

  func run(_ arguments: JSON, for caller: Caller) throws -> Answer {
    let rowFields = try output.row.flatMap { try RowFields(arguments["fields"], of: $0) }
    let limit = try Input(json: arguments).count("limit")
    // A bad cursor must be refused before a claim is made.
    let cursor = try arguments["cursor"]?.string.map(Pages.Cursor.init)
    let ownNames = ownFields.map(\.name) + (isPaged ? ["limit"] : [])
    let pageSize = min(limit ?? Self.pageSizes.standard, Self.pageSizes.largest)
    caller.chooseRows = { list in
      let start = try cursor.map(Pages(of: list).start) ?? 0
      return start..<min(list.tasks.count, start + pageSize)
    }
    let result = try operation.run(
      .object((arguments.members ?? []).filter { !ownNames.contains($0.key) }), for: caller)
    var whole = item == nil ? result : ["projects": result]
    var warnings: [Message] = []
    if isPaged {
      whole = page(
        of: result.elements, mustFit: limit == nil, showing: rowFields, of: caller.shown)
    } else if let length = limit ?? ReplyLimit.longestList(fitting: rowFields?.applied(to: whole) ?? whole) {
      let (value, leftOut) = ReplyLimit.shortening(whole, to: length)
      whole = value
      if !leftOut.isEmpty {
        warnings = [ReplyLimit.warning(about: leftOut, length: length, remedy: wayToMore)]
      }
    }
    guard let rowFields else { return Answer(value: whole, warnings: warnings) }
    return Answer(value: rowFields.applied(to: whole), forView: whole, warnings: warnings)
  }

  private func page(
    of rows: [JSON], mustFit: Bool, showing rowFields: RowFields?, of list: Caller.Shown?
  ) -> JSON {
    var page = rows
    while mustFit, page.count > 1,
      ReplyLimit.size(of: .array(page.map { rowFields?.row($0) ?? $0 })) > ReplyLimit.budget
    {
      page.removeLast()
    }
    let total = list?.tasks.count ?? rows.count
    let end = (list?.firstRow ?? 0) + page.count
    let next = page.isEmpty || end == total ? nil : list.map(Pages.init)?.cursor(at: end - 1)
    return ["tasks": .array(page), "total": .integer(total), "nextCursor": JSON(next?.text)]
  }

  /// The arguments that the operation knows nothing of.
  private var ownFields: [Schema.Field] {
    var fields: [Schema.Field] = isPaged ? [.init("cursor")] : []
    if Self.withRows.contains(operation.name) { fields.append(.init("fields", .oneOrMany(.text))) }
    if Self.withLongLists.contains(operation.name) { fields.append(.init("limit", .integer)) }
    return fields + [.init("directory")]
  }

  private var wayToMore: String {
    if Self.withRows.contains(operation.name) {
      return "For more, give a limit, or fields to make the rows smaller."
    }
    if Self.withLongLists.contains(operation.name) { return "For more, give a higher limit." }
    return "The change was made in full, and get_task with a limit shows more of a task."
  }

  /// With what `ToolRunner` may add to any result.
  private var outputWithNotes: Schema {
    let plain = Self.withRows.contains(operation.name) ? output.withOptionalRowKeys : output
    guard case .object(let fields) = plain else { return plain }
    return .object(
      fields + [.init("warnings", .list(.text))] + (operation.effects.isEmpty ? [] : [.init("writtenTo")]))
  }

  private var item: Schema? {
    if case .list(let item) = operation.output { item } else { nil }
  }

  private var isPaged: Bool { item != nil && operation.fields.contains { $0.name == "limit" } }

  private var output: Schema {
    guard item != nil else { return operation.output }
    return .record(
      isPaged
        ? [("tasks", operation.output), ("total", .integer), ("nextCursor", .orNull(.text))]
        : [("projects", operation.output)])
  }
}
