import TransitJSON

extension Command {
  static let path = Command(
    name: "path", group: .plumbing, summary: "Print the tracker's folder, or a task's file",
    details:
      "Prints an absolute path with symbolic links resolved, wherever the tracker is kept. This works even if the task's file is damaged.",
    operands: [.optionalTask],
    examples: ["code \"$(transit path 42)\"", "rg -i safari \"$(transit path)\""]
  ) { invocation, session in
    let path = try session.ask { try $0.path(of: invocation.optionalTask()) }
    return session.console.wantsJSON
      ? Output(json: ["path": .string(path)], lines: []) : Output(document: Array((path + "\n").utf8))
  }
}
