import TransitStore
import TransitTerminal

extension Command {
  static let completions = Command(
    name: "completions", group: .setUp, summary: "Print a shell's completion script",
    details:
      "The script completes commands, options, tasks, projects and labels. The Debian package and 'make install' install it for you.",
    operands: [.shell], examples: ["source <(transit completions bash)", "transit completions fish | source"]
  ) { invocation, _ in
    let script = try Shell(spelled: invocation.required(.shell)).script
    return Output(json: ["script": .string(script)], lines: script.trimmed.lines.map { Line($0) })
  }

  static let complete = Command(
    name: "complete", group: .plumbing, summary: "List the ways to finish the last word; the shell runs this",
    operands: [.typedWords], examples: ["transit complete -- move 42 ''"]
  ) { invocation, session in
    var completer = Completer(service: session.silentService)
    let candidates = completer.candidates(for: invocation.values(.typedWords))
    guard !session.console.wantsJSON else {
      return Output(json: .array(candidates.map { ["word": .string($0), "note": .string($1)] }), lines: [])
    }
    return Output(
      document: candidates.flatMap { ($0.printable + ($1.isEmpty ? "" : "\t" + $1.excerpt(60)) + "\n").utf8 })
  }
}

extension Operand {
  fileprivate static let shell = Operand(name: "SHELL", choices: Shell.names)
  fileprivate static let typedWords = Operand(name: "WORD", isRequired: false, repeats: true)
}
