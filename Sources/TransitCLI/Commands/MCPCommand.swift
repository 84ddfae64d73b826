import TransitMCP

extension Command {
  static let mcp = Command(
    name: "mcp", group: .plumbing,
    summary: "Serve an agent by the Model Context Protocol",
    details: "An MCP client starts this, and talks to it on standard input and output.",
    examples: ["claude mcp add transit -- transit mcp", "transit -C ~/tasks mcp"]
  ) { _, session in
    session.console.advise("This waits for an MCP client's messages. Ctrl-D ends it.")
    var server = Server(service: session.serviceForServer)
    try server.run()
    return Output(document: [])
  }
}
