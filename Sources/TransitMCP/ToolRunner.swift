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
  private static let mostWarnings = 10

  let service: Service
  let keeper = SnapshotKeeper()

  func call(_ tool: Tool, with arguments: JSON) -> JSON {
    let client = ServiceClient(of: tool.operation.service(from: service, keeper: keeper))
    let caller = Caller(using: client, isAgent: true, wording: \.toolWords)
    let outcome = Result {
      let input = try tool.input.read(arguments.isNull ? [:] : arguments)
      client.service.workTree = input["directory"]?.string.flatMap { $0.isEmpty ? nil : $0 }
      return try tool.run(input, for: caller)
    }
    let warnings = ((outcome.success?.warnings ?? []) + client.warnings).prefix(Self.mostWarnings).map(
      \.toolText)
    func content(_ value: JSON) -> JSON {
      .array(
        ([String(utf8: value.encoded())] + warnings.map { "warning: " + $0 }).map {
          ["type": "text", "text": .string($0)]
        })
    }
    switch outcome {
    case .success(let answer):
      // Some clients show the model nothing but the structured content.
      let value = answer.value.adding(client.writtenTo.map { ["writtenTo": .string($0)] } ?? [:])
        .adding(warnings.isEmpty ? [:] : ["warnings": .array(warnings.map(JSON.string))])
      return JSON.object([("content", content(value)), ("structuredContent", value)]).adding(
        caller.shown.map { ["_meta": viewData(for: answer, showing: $0)] } ?? [:])
    case .failure(let error):
      // Some clients hold even an error's structured content against the output schema, so it goes as text alone.
      return ["content": content(JSON(TransitError(error), wording: \.toolWords)), "isError": .bool(true)]
    }
  }

  private func viewData(for answer: Tool.Answer, showing shown: Caller.Shown) -> JSON {
    let cards: JSON = ["transit/cards": cards(of: shown, in: answer.forView ?? answer.value)]
    return cards.adding(answer.forView.map { ["transit/result": $0] } ?? [:])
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
