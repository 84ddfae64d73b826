import TransitBase
import TransitJSON
import TransitMarkdown
import TransitStore

/// Runs each call on a tracker opened just for it, so that it sees the files as they are now.
struct ToolRunner {
  let directory: String?
  let log: (Message) -> Void

  func call(_ tool: Tool, with arguments: JSON) -> JSON {
    var warnings: [Message] = []
    let outcome = Result { try run(tool, arguments.isNull ? [:] : arguments) { warnings.append($0) } }
    warnings.forEach(log)
    func content(_ value: JSON) -> JSON {
      .array(
        ([String(utf8: value.encoded())] + warnings.prefix(10).map { "warning: " + $0.toolText }).map {
          ["type": "text", "text": .string($0)]
        })
    }
    switch outcome {
    case .success(let value):
      return JSON.object([("content", content(value)), ("structuredContent", value)]).adding(
        Self.renderedText(of: value))
    case .failure(let error):
      // Some clients hold even an error's structured content against the output schema, so it goes as text alone.
      return ["content": content(JSON(TransitError(error), wording: \.toolWords)), "isError": .bool(true)]
    }
  }

  private func run(_ tool: Tool, _ arguments: JSON, warn: @escaping (Message) -> Void) throws -> JSON {
    try tool.input.check(arguments)
    let home = try Tracker(from: directory, environment: Environment(warn: warn))
    let tracker = try arguments["directory"]?.string.map(home.inWorkTree) ?? home
    defer { tracker.followUp() }
    return try tool.run(arguments, on: tracker)
  }

  /// A task's Markdown as safe HTML, for a view. The model is not shown it.
  private static func renderedText(of value: JSON) -> JSON {
    guard let comments = value["comments"]?.elements else { return [:] }
    let html = ([value["description"]] + comments.map { $0["content"] }).map {
      JSON.string(HTML(markdown: $0?.string ?? "").text)
    }
    return ["_meta": ["transit/html": .array(html)]]
  }
}
