import TransitBase
import TransitJSON
import TransitModel
import TransitTerminal

extension Command {
  static let check = Command(
    name: "check", group: .share, summary: "List every problem in the tracker's files",
    details: """
      Prints 'path:line: severity: message' for each problem, and exits with 1 if any is an error. It needs \
      no network. --fix fixes each problem that has only one possible fix, and commits the result. During a \
      merge, --fix stages the result instead.
      """,
    options: [.fix, .noCommit], examples: ["transit check", "transit check --fix", "vim -q <(transit check)"]
  ) { invocation, session in
    let result = try session.ask { $0.check(fixing: invocation.has(.fix)) }
    let findings = result.findings
    let lines =
      result.fixed.map { line($0, Line("fixed", Style(.green)), $0.problem.cause) } + findings.map(line)
    var output = Output(
      json: .array(findings.map { JSON($0) }),
      lines: lines + (session.console.width == nil ? [] : [tally(findings)]))
    output.status = result.hasErrors ? 1 : 0
    return output
  }

  static let hooksInstall = Command(
    name: "hooks install", group: .setUp, summary: "Check staged task files before each git commit",
    details:
      "Adds a check to git's pre-commit hook, and respects core.hooksPath. An existing hook keeps running.",
    examples: ["transit hooks install"]
  ) { _, session in
    let (path, isNew) = try session.ask { $0.installHook() }
    let shown = session.environment.display(path)
    return Output(
      json: ["path": .string(path), "installed": .bool(isNew)],
      lines: [isNew ? "Added the check to \(shown)." : "\(shown) has the check already."])
  }

  private static func line(_ finding: Finding) -> Line {
    line(
      finding, Line(finding.severity.rawValue, Style(finding.severity == .error ? .red : .yellow)),
      finding.message.shellText)
  }

  private static func line(_ finding: Finding, _ label: Line, _ text: String) -> Line {
    Line("\(finding.problem.path):\(finding.problem.line): ", .bold) + label + ": \(text)"
  }

  private static func tally(_ findings: [Finding]) -> Line {
    let errors = findings.count { $0.severity == .error }
    return Line(
      findings.isEmpty
        ? "No problems." : "\(errors.counting("error")), \((findings.count - errors).counting("warning")).",
      .dim)
  }
}

extension Option {
  fileprivate static let fix = Option(name: "fix", help: "Fix the problems that can be fixed automatically")
}
