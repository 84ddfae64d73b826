import TransitLSP

extension Command {
  static let lsp = Command(
    name: "lsp", group: .plumbing, summary: "Serve an editor by the Language Server Protocol",
    details: """
      An editor starts this, and talks to it on standard input and output. It checks and completes task files, and \
      explains T-42 in any file.
      """,
    options: [.stdio], examples: ["transit lsp", "transit -C ~/tasks lsp"]
  ) { _, session in
    session.console.advise("This waits for an editor's messages. Ctrl-D ends it.")
    var output = Output(document: [])
    output.status = try LanguageServer(service: session.serviceForServer).run()
    return output
  }
}

extension Option {
  fileprivate static let stdio = Option(name: "stdio", help: "Ignored; some editors always pass it")
}
