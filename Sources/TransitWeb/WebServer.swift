import TransitBase
import TransitHTTP
import TransitService
import TransitSystem

/// Serves one tracker to browsers and programs on this machine.
package final class WebServer {
  private static let usualPort: UInt16 = 4242

  private let service: Service
  private let http: HTTPServer
  private let gate: Gate
  private var addressLock: FileLock?

  /// Starts to listen. Requests wait until `run`.
  ///
  /// - Parameter port: Nil for the one that was used last, or else a free one.
  package init(service: Service, port: UInt16?, warn: (Message) -> Void) throws {
    self.service = service
    let last = try service.lastServerAddress().result.get()
    http = try HTTPServer(bodyBytes: Limits.attachmentBytes)
    let wanted = port ?? last?.port ?? Self.usualPort
    guard try http.listen(on: wanted) || (port == nil && http.listen(on: 0)) else {
      throw TransitError(
        .systemFailed, "Another program is listening on port \(wanted).",
        remedy: "Choose another port, or leave out --port to get a free one.")
    }
    gate = Gate(port: http.port, token: last?.token)
    switch service.remember(ServerAddress(port: http.port, token: gate.token)).result {
    case .success(let lock): addressLock = lock
    case .failure(let refusal): warn("The address will work only until this server stops. \(refusal.cause)")
    }
  }

  /// Whoever has this can read and change the tracker.
  package var url: String { "\(origin)/#token=\(gate.token)" }

  /// For a command line, which other users can see: it works once, and only for a short while.
  package func makeOneTimeURL() -> String { "\(origin)/#code=\(gate.makeCode())" }

  /// Serves until a signal ends the process, which waits for any write that is under way.
  package func run() throws {
    let feed = ChangeFeed(of: service, to: http.broadcast)
    let following = BackgroundJob { feed.run() }
    defer {
      feed.stop()
      following.wait()
      addressLock = nil
    }
    let router = Router(service: service, gate: gate, feed: feed)
    Interruptions.deliver(try http.run(answeringWith: router.answer))
  }

  private var origin: String { "http://\(HTTPServer.address):\(http.port)" }
}
