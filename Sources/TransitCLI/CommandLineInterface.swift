import TransitAPI
import TransitModel
import TransitSystem
import TransitTracker

/// Arguments in, text out, and the one place that chooses the exit code.
package enum CommandLineInterface {
  package static func main() -> Never {
    ThisProcess.surviveClosedPipes()
    let arguments = ThisProcess.arguments
    var console = Console(wantsJSON: arguments.prefix { $0 != "--" }.contains(Option.json.spelling))
    do {
      let invocation = try ArgumentParser(commands: Command.all).parse(
        arguments.enumerated().map(requireText))
      console.wantsJSON =
        invocation.has(.json) || (invocation.command.alwaysPrintsJSON && !invocation.has(.help))
      let output = try run(invocation, console: console)
      try console.print(output)
      ThisProcess.end(status: output.status)
    } catch {
      let refusal = TransitError(error)
      console.report(refusal)
      ThisProcess.end(status: refusal.code == .invalidUsage ? 2 : 1)
    }
  }

  private static func run(_ invocation: Invocation, console: Console) throws -> Output {
    if invocation.has(.help) { return Help.output(for: invocation.words) }
    return try invocation.command.run(invocation, Session(invocation, console: console))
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
