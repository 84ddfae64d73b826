import TransitAPI
import TransitJSON
import TransitSystem

extension Command {
  static let api = Command(
    name: "api", group: .plumbing, summary: "Run a JSON operation",
    details: """
      Takes one JSON object, as an argument or on standard input, and prints one JSON value. Without -, standard \
      input is read only if it is ready within a second; with no input, the object is {}.

      \(Operation.all.map { "- \($0.name): \($0.summary)" }.joined(separator: "\n"))
      """,
    operands: [.operation, .input], options: [.noCommit],
    examples: [
      #"transit api create_task '{"project": "Website", "name": "Dark mode", "type": "feature"}'"#,
      #"echo '{"status": ["spec", "in-progress"]}' | transit api query_tasks -"#,
    ], alwaysPrintsJSON: true
  ) { invocation, session in
    let operation = try Operation.named(invocation.required(.operation))
    let input = try JSON(parsing: request(invocation.value(.input), console: session.console))
    let caller = Caller(using: session.client, isAgent: false, wording: \.shellWords)
    let result = try operation.run(input, for: caller)
    return Output(json: result, lines: [])
  }

  private static func request(_ argument: String?, console: Console) throws -> [UInt8] {
    if let argument { return argument == "-" ? try console.readInput() : Array(argument.utf8) }
    // A caller may leave its pipe open and never write to it.
    let isPiped =
      try !StandardStream.input.isTerminal && StandardStream.input.isReady(withinMilliseconds: 1000)
    let piped = isPiped ? try console.readInput() : []
    return piped.trimmed.isEmpty ? Array("{}".utf8) : piped
  }
}

extension Operand {
  fileprivate static let operation = Operand(name: "OPERATION", choices: Operation.all.map(\.name))
  fileprivate static let input = Operand(name: "JSON|-", isRequired: false)
}
