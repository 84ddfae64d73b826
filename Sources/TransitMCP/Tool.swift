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
      "inputSchema": input.jsonSchema,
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
    let cursor = try arguments["cursor"]?.string.map(Cursor.init)
    // A limit below zero is left for the operation to refuse.
    let all = try operation.run(size < 0 ? own : own.removing("limit"), for: caller).elements
    let order = try arguments["sort"]?.string.map(TaskOrder.init(spelled:)) ?? .number
    let isByNumber = operation.name == "query_tasks" && order == .number
    // A task that has just been claimed must reach the caller, whatever page was asked for.
    let page =
      arguments["claimAs"]?.string != nil
      ? all[...]
      : all.dropFirst(cursor?.start(in: all, isByNumber: isByNumber) ?? 0).prefix(
        min(size, Self.pageSizes.largest))
    let next = page.last.flatMap {
      page.endIndex < all.count ? Cursor(after: $0) : nil
    }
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

/// Names the last task of a page, so that the next page skips none even if the caller has changed some meanwhile.
private struct Cursor {

  let number: Int
  let uuid: String

  init(after task: JSON) {
    number = task["displayId"]?.integer ?? 0
    uuid = task["taskId"]?.string ?? ""
  }

  init(_ text: String) throws {
    let parts = text.split(separator: ".").map(String.init)
    guard parts.count == 2, let number = Int(digits: parts[0].utf8), UUID(parts[1]) != nil
    else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a cursor.",
        remedy: "Give the nextCursor of the page before, or none.")
    }
    self.number = number
    uuid = parts[1]
  }

  var text: String { "\(number).\(uuid)" }

  func start(in tasks: [JSON], isByNumber: Bool) -> Int {
    if let index = tasks.firstIndex(where: { $0["taskId"]?.string == uuid }) { return index + 1 }
    // In any other order there is no telling where it stood, and a repeat is safer than a gap.
    guard isByNumber else { return 0 }
    return tasks.firstIndex { $0["displayId"]?.integer ?? .max > (number == 0 ? .max - 1 : number) }
      ?? tasks.count
  }
}
