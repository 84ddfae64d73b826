import TransitBase
import TransitGit
import TransitSystem

/// Arguments in, text out, and the one place that gives an error its exit code.
package enum CommandLineInterface {
  package static func main() -> Never {
    ThisProcess.setUp()
    Helper.serveIfAsked()
    let arguments = ThisProcess.arguments
    var console = Console(wantsJSON: arguments.prefix { $0 != "--" }.contains(Option.json.spelling))
    do {
      let invocation = try ArgumentParser(
        commands: Command.candidates(forFirstArgument: arguments.first ?? nil)
      ).parse(
        arguments.enumerated().map(requireText))
      console.wantsJSON =
        invocation.has(.json) || (invocation.command.alwaysPrintsJSON && !invocation.has(.help))
      try run(invocation, console: console)
    } catch {
      let refusal = TransitError(error)
      console.report(refusal)
      ThisProcess.end(status: refusal.code == .invalidUsage ? 2 : 1)
    }
  }

  private static func run(_ invocation: Invocation, console: Console) throws -> Never {
    let session =
      invocation.has(.help) || invocation.has(.version) ? nil : try Session(invocation, console: console)
    let output =
      try session.map { session in
        try invocation.command.run(
          invocation.expandingTasks(in: session), session)
      }
      ?? (invocation.has(.help) ? Help.output(for: invocation.words) : Help.version)
    try console.print(output)
    session?.finish()
    // Ending here spares freeing every task one by one.
    withExtendedLifetime((session, output)) { ThisProcess.end(status: output.status) }
  }

  private static func requireText(_ argument: (offset: Int, element: String?)) throws -> String {
    guard let text = argument.element else {
      throw TransitError(
        .invalidInput, "Argument \(argument.offset + 1) is not UTF-8.",
        remedy: "Convert it, or set the terminal to UTF-8.")
    }
    return text
  }
}
