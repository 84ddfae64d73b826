import TransitAPI
import TransitBase
import TransitJSON
import TransitMarkdown
import TransitService
import TransitStore
import TransitSystem

/// Makes tool calls, and puts their results in MCP's form.
struct ToolRunner {
  let service: Service

  func call(_ tool: Tool, with arguments: JSON) -> JSON {
    let client = ServiceClient(of: service)
    let outcome = Result { try run(tool, arguments.isNull ? [:] : arguments, using: client) }
    func content(_ value: JSON) -> JSON {
      .array(
        ([String(utf8: value.encoded())] + client.warnings.prefix(10).map { "warning: " + $0.toolText }).map {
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

  private func run(_ tool: Tool, _ arguments: JSON, using client: ServiceClient) throws -> JSON {
    try tool.input.check(arguments)
    client.service.workTree = arguments["directory"]?.string
    return try tool.run(arguments, for: Caller(using: client, isAgent: true, wording: \.toolWords))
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
