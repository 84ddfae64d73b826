import TestSupport
import Testing
import TransitAPI
import TransitBase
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

  @Test func theOverviewFitsTwoScreensAndNamesEveryCommand() throws {
    let lines = try Help.output(for: []).lines()
    #expect(lines.count <= 52)
    #expect(lines.allSatisfy { $0.cells <= 80 })
    let words = Set(lines.flatMap { $0.rendered(.none).split { " ,".contains($0) }.map(String.init) })
    #expect(Command.all.flatMap(\.words).filter { !words.contains($0) } == [Command.help.name])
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

      \(Help.taskNote) \(Help.conventions)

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
