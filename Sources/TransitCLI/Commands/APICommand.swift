import TransitAPI
import TransitModel
import TransitSystem

extension Command {
  static let api = Command(
    name: "api", group: .setUp, summary: "Run a JSON operation",
    details: """
      Takes one JSON object, as an argument or as - for standard input, and prints one JSON value. With neither, \
      the input is {}.

      \(Operation.all.map { "- \($0.name): \($0.summary)" }.joined(separator: "\n"))
      """,
    operands: [.operation, .input], options: [.noCommit],
    examples: [
      #"transit api create_task '{"project": "Website", "name": "Dark mode", "type": "feature"}'"#,
      #"echo '{"status": ["spec", "in-progress"]}' | transit api query_tasks -"#,
    ], alwaysPrintsJSON: true
  ) { invocation, session in
    let operation = try Operation.named(invocation.required(.operation))
    let argument = invocation.value(.input) ?? "{}"
    let input = try JSON(parsing: argument == "-" ? session.console.readInput() : Array(argument.utf8))
    let result = try operation.run(input, on: session.tracker())
    return Output(json: result, lines: [])
  }
}

extension Operand {
  fileprivate static let operation = Operand(name: "OPERATION")
  fileprivate static let input = Operand(name: "JSON|-", isRequired: false)
}
