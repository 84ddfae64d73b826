import TransitJSON
import TransitTerminal

extension Command {
  static let agentsInstall = Command(
    name: "agents install", group: .setUp, summary: "Tell this project's coding agents how to use Transit",
    details: """
      Adds a marked paragraph about Transit to AGENTS.md, or updates it, and registers the MCP server in \
      .mcp.json. Nothing else in either file changes, and neither file is committed.
      """,
    examples: ["transit agents install"]
  ) { _, session in
    let files = try session.ask { $0.installAgentFiles() }
    let lines: [Line] = files.map { file in
      let shown = session.environment.display(file.path)
      return file.isChanged ? "Wrote Transit's part of \(shown)." : "\(shown) has Transit's part already."
    }
    return Output(
      json: .array(files.map { ["path": .string($0.path), "changed": .bool($0.isChanged)] }),
      lines: lines + (files.contains(where: \.isChanged) ? ["Commit the change to share it."] : []))
  }
}
