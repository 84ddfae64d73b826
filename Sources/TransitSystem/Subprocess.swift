import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A program to run, from an argument vector and never through a shell.
package struct Subprocess {
  package struct Result {
    package var status: Int32 = 0
    package var output: [UInt8] = []
    package var errors: [UInt8] = []
    package var timedOut = false
  }

  /// How long to wait, in milliseconds.
  package enum Patience: Sendable {
    case unlimited
    /// Until this reading of `Clock.uptime`.
    case until(Int)
    /// For as long as it never prints nothing for this long.
    case silence(Int)
    /// Until this says that it is stuck. It is asked whenever the program has been quiet for a moment.
    case untilStuck(@Sendable () -> Bool)
  }

  private let arguments: [String]
  private let environment: [String: String?]
  private let ownSession: Bool

  /// - Parameters:
  ///   - environment: Changes to this process's variables; nil removes one.
  ///   - ownSession: Puts it out of reach of the terminal and of signals sent to this process's group.
  package init(_ arguments: [String], environment: [String: String?] = [:], ownSession: Bool = false) {
    self.arguments = arguments
    self.environment = environment
    self.ownSession = ownSession
  }

  /// Runs it and collects what it prints. One that outlasts our patience is ended, with its children.
  package func run(input: [UInt8] = [], patience: Patience = .unlimited) throws -> Result {
    var exchange = PipeExchange(input: input)
    let child = try exchange.connect(spawn)
    // What may hang must not outlive a Ctrl-C, which does not reach another session.
    let mayHang = if case .unlimited = patience { false } else { ownSession }
    if mayHang { transit_share_fate(child, true) }
    defer { if mayHang { transit_share_fate(child, false) } }
    var result = try exchange.complete(patience: patience) { Self.hasEnded(child) }
    if result.timedOut { end(child) }
    result.status = try waitForExit(of: child)
    return result
  }

  /// Runs it on this process's own streams, leaving Ctrl-C to it, and returns its exit code.
  package func runInForeground(input: [UInt8]? = nil) throws -> Int32 {
    let handlers = [SIGINT, SIGQUIT].map { ($0, signal($0, SIG_IGN)) }
    defer { for (number, handler) in handlers { signal(number, handler) } }
    return try waitForExit(of: input.map(spawn(feeding:)) ?? spawn(-1, -1, -1))
  }

  private func spawn(feeding input: [UInt8]) throws -> pid_t {
    // Only the child may hold the reading end, or a write would wait for ever once it has gone.
    func start() throws -> (child: pid_t, writer: Descriptor) {
      let (reader, writer) = try Descriptor.pipe()
      return (try withExtendedLifetime(reader) { try spawn(reader.raw, -1, -1) }, writer)
    }
    let (child, writer) = try start()
    do {
      try writer.write(input, to: "a child's input")
    } catch let error as SystemError where error.kind == .closedPipe {
      return child
    }
    return child
  }

  /// Starts it with no streams, and does not wait.
  package func startInBackground() throws {
    let null = try Descriptor.null()
    _ = try withExtendedLifetime(null) { try spawn(null.raw, null.raw, null.raw) }
  }

  private func end(_ child: pid_t) {
    // SIGTERM first, so that git removes its own locks.
    kill(ownSession ? -child : child, SIGTERM)
    var backoff = Backoff(forMilliseconds: 300)
    while !Self.hasEnded(child), backoff.wait() {}
    kill(ownSession ? -child : child, SIGKILL)
  }

  private static func hasEnded(_ child: pid_t) -> Bool {
    var information = siginfo_t()
    return waitid(P_PID, id_t(child), &information, WEXITED | WNOHANG | WNOWAIT) != 0
      || information.si_signo != 0
  }

  func spawn(_ input: Int32, _ output: Int32, _ errors: Int32) throws -> pid_t {
    let argv = arguments.map { strdup($0) } + [nil]
    let envp = ThisProcess.environment(changing: environment) + [nil]
    defer { for string in argv + envp { free(string) } }
    var child: pid_t = 0
    let code = transit_spawn(&child, argv, envp, input, output, errors, ownSession)
    guard code == 0 else { throw SystemError(code: code, "run \(arguments.first ?? "")") }
    return child
  }
}

func waitForExit(of child: pid_t) throws -> Int32 {
  var status: Int32 = 0
  try systemCall("wait for a child process") { waitpid(child, &status, 0) }
  return transit_exit_code(status)
}
