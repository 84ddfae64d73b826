import TestSupport
import TransitSystem

/// A server on the loopback address that lives as long as this value.
final class Server {
  let port: Int
  private let sandbox: Sandbox
  private let name: String

  /// - Parameter mode: One of those in `server.py`.
  init(_ mode: String, in sandbox: Sandbox) throws {
    self.sandbox = sandbox
    name = "../\(mode)"
    let started = try sandbox.run(
      """
      /usr/bin/python3 '\(Baseline.repository)/Tests/EndToEndTests/Harness/server.py' \(mode) >\(name).port 2>\(name).log </dev/null &
      echo $! >\(name).pid
      until [ -s \(name).port ]; do kill -0 $!; sleep 0.05; done
      cat \(name).port
      """)
    guard let port = Int(started) else {
      throw Sandbox.Failure(description: "The server gave no port: \(started)")
    }
    self.port = port
  }

  deinit { _ = Result { try sandbox.run("kill $(cat \(name).pid)") } }
}
