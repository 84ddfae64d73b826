import TestSupport
import Testing
import TransitAPI
import TransitModel

@testable import TransitCLI

@Suite struct DocumentationTests {
  @Test func theCommandReferenceIsCurrent() throws {
    try Baseline.check(reference, against: "docs/commands.md")
  }

  @Test func everyOperationAndErrorCodeIsDocumented() throws {
    let page = try Baseline.read("docs/json.md")
    let names =
      Operation.all.flatMap { [$0.name] + $0.fields.map(\.name) } + TransitError.Code.allCases.map(\.rawValue)
    #expect(names.filter { !page.contains("`\($0)`") } == [])
  }

  @Test func noCommandDeclaresAnOptionTwice() {
    #expect(Set(Command.all.map(\.name)).count == Command.all.count)
    for command in Command.all {
      let options = command.options + Option.global
      let spellings = options.map(\.name) + options.compactMap { $0.letter.map(String.init) }
      #expect(spellings == spellings.uniqued(), "\(command.name)")
    }
  }

  private var reference: String {
    let introduction = """
      # Commands

      <!-- Generated from the command table by `make record`. -->

      \(Help.taskNote) Statuses and types may be typed in any case, with spaces or
      underscores, or as a unique start. Options may stand anywhere; `--` ends them.

      Results go to standard output, warnings to standard error. The exit code is 0 for success, 1 for a refusal and 2 for
      wrong usage. A command that names several tasks changes all or none. Colour and questions need a terminal, and
      `NO_COLOR` turns colour off.

      The tracker is the one at or above `-C DIR`, else `TRANSIT_DIR`, else the nearest `.transit` above the working
      directory, else the `home` setting. `TRANSIT_NOW`, an ISO 8601 time, stands in for the clock.

      Every command takes:
      """
    let sections = Command.all.flatMap { command in
      [
        "## transit \(command.name)", command.summary + ".", "```\n\(command.usage)\n```", command.details,
        table(command.options),
        "```sh\n\(command.examples.joined(separator: "\n"))\n```",
      ]
    }
    return ([introduction, table(Option.global)] + sections).filter { !$0.isEmpty }.joined(separator: "\n\n")
      + "\n"
  }

  private func table(_ options: [Option]) -> String {
    options.isEmpty
      ? ""
      : (["| Option | Meaning |", "|---|---|"] + options.map { "| `\($0.synopsis)` | \($0.help) |" }).joined(
        separator: "\n")
  }
}
