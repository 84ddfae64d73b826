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

  private let operation: Operation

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
      "outputSchema": output.jsonSchema, "annotations": annotations,
    ]
    return tool.adding(
      Self.views[operation.name].map { ["_meta": ["ui": ["resourceUri": .string($0.uri)]]] } ?? [:])
  }

  var input: Schema { .object(operation.fields + (isPaged ? [.init("cursor")] : []) + [.init("directory")]) }

  func run(_ arguments: JSON, for caller: Caller) throws -> JSON {
    let own = arguments.removing("directory", "cursor")
    guard isPaged else {
      let result = try operation.run(own, for: caller)
      return item == nil ? result : ["projects": result]
    }
    let size = arguments["limit"]?.integer ?? Self.pageSizes.standard
    let cursor = try arguments["cursor"]?.string.map(Pages.Cursor.init)
    // A limit below zero is left for the operation to refuse.
    let all = try operation.run(size < 0 ? own : own.removing("limit"), for: caller).elements
    let pages = caller.shown.map(Pages.init)
    // A task that has just been claimed must reach the caller, whatever page was asked for.
    let page =
      try arguments["claimAs"]?.string != nil
      ? all[...]
      : all.dropFirst(cursor.flatMap { try pages?.start(after: $0) } ?? 0).prefix(
        min(size, Self.pageSizes.largest))
    let next = page.isEmpty || page.endIndex == all.count ? nil : pages?.cursor(at: page.endIndex - 1)
    return ["tasks": .array(Array(page)), "total": .integer(all.count), "nextCursor": JSON(next?.text)]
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
