import TransitBase
import TransitJSON
import TransitSystem
import TransitWeb

extension Command {
  static let serve = Command(
    name: "serve", group: .look, summary: "Show and edit the tracker in a browser",
    details: """
      Starts a server on 127.0.0.1, prints its address, and opens the address in $BROWSER or your default \
      browser. Ctrl-C stops the server. The address includes a token, which a program can also use to run \
      the JSON operations: POST /api/OPERATION.
      """,
    options: [.port, .noOpen], examples: ["transit serve", "transit serve --port 8080 --no-open"]
  ) { invocation, session in
    let port = try invocation.value(.port).map { text in
      guard let port = UInt16(text.trimmed) else {
        throw invocation.misuse("--port needs a number from 0 to 65535, not \(text.quoted).")
      }
      return port
    }
    // The pages show the warnings of their own calls. Only those of the start belong in the terminal.
    let server = try WebServer(service: session.silentService, port: port, warn: session.console.warn)
    let announcement: JSON = ["url": .string(server.url)]
    try StandardStream.output.write(
      (session.console.wantsJSON ? announcement.encoded() : Array(server.url.utf8)) + [0x0A])
    session.console.advise("Whoever has this address can change the tracker. Ctrl-C ends the server.")
    if !invocation.has(.noOpen) { openBrowser(at: server.makeOneTimeURL(), telling: session.console) }
    try server.run()
    return Output(document: [])
  }

  private static func openBrowser(at url: String, telling console: Console) {
    let program = ThisProcess.variable("BROWSER") ?? Subprocess.addressOpener
    do {
      try Subprocess([program, url], ownSession: true).startInBackground()
    } catch {
      console.warn("No browser was opened, so open the address yourself. \(TransitError(error).cause)")
    }
  }
}

extension Option {
  fileprivate static let port = Option(
    name: "port", value: "N",
    help: "Listen on this port; by default the last one used, or else 4242, or else any free port")
  fileprivate static let noOpen = Option(name: "no-open", help: "Do not open a browser")
}
