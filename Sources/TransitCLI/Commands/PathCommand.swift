import TransitJSON

extension Command {
  static let path = Command(
    name: "path", group: .plumbing, summary: "Print the tracker's folder, or a task's file",
    details:
      "The path is absolute and holds no link, wherever the tracker is kept. It finds a damaged task's file too.",
    operands: [.optionalTask],
    examples: ["code \"$(transit path 42)\"", "rg -i safari \"$(transit path)\""]
  ) { invocation, session in
    let path = try session.ask { try $0.path(of: invocation.optionalTask()) }
    return session.console.wantsJSON
      ? Output(json: ["path": .string(path)], lines: []) : Output(document: Array((path + "\n").utf8))
  }
}
