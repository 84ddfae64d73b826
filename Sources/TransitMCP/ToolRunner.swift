import TransitAPI
import TransitBase
import TransitHTML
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
    let caller = Caller(using: client, isAgent: true, wording: \.toolWords)
    let outcome = Result {
      let input = try tool.input.read(arguments.isNull ? [:] : arguments)
      client.service.workTree = input["directory"]?.string
      return try tool.run(input, for: caller)
    }
    func content(_ value: JSON) -> JSON {
      .array(
        ([String(utf8: value.encoded())] + client.warnings.prefix(10).map { "warning: " + $0.toolText }).map {
          ["type": "text", "text": .string($0)]
        })
    }
    switch outcome {
    case .success(let value):
      return JSON.object([("content", content(value)), ("structuredContent", value)]).adding(
        caller.shown.map { ["_meta": ["transit/cards": cards(of: $0, in: value)]] } ?? [:])
    case .failure(let error):
      // Some clients hold even an error's structured content against the output schema, so it goes as text alone.
      return ["content": content(JSON(TransitError(error), wording: \.toolWords)), "isError": .bool(true)]
    }
  }

  /// For a view, the HTML of each task in a result, by its UUID. The model is not shown it.
  private func cards(of shown: Caller.Shown, in result: JSON) -> JSON {
    let markup = TaskMarkup(
      now: service.environment.now, zone: service.environment.zone, dependencies: shown.dependencies)
    let columns = result["columns"]?.elements
    // A result may hold only a page of the tasks that were found.
    let listed = (columns ?? [result]).flatMap { $0["tasks"]?.elements ?? [$0] }
    let uuids = Set(listed.compactMap { $0["taskId"]?.string.flatMap(UUID.init) })
    let prose: JSON? = shown.detail.map {
      [
        "body": .string(markup.body(of: $0, backlinks: shown.backlinks).text),
        "comments": .string(markup.comments(of: $0.task).text),
      ]
    }
    return .object(
      shown.tasks.filter { uuids.contains($0.uuid) }.map { task in
        let badges: JSON = ["badges": .string(markup.badges(of: task, showsStatus: columns == nil).text)]
        return (task.uuid.description, badges.adding(prose ?? [:]))
      })
  }
}
