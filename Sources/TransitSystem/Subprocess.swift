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

  /// Runs it to its end, or until `timeout` milliseconds have passed, and collects what it prints.
  package func run(input: [UInt8] = [], timeout: Int? = nil) throws -> Result {
    var exchange = PipeExchange(input: input)
    let child = try exchange.connect(spawn)
    var result = try exchange.complete(deadline: timeout.map { Clock.uptime + $0 })
    // SIGTERM, so that git removes its own locks.
    if result.timedOut { kill(ownSession ? -child : child, SIGTERM) }
    result.status = try waitForExit(of: child)
    return result
  }

  /// Runs it on this process's own streams, leaving Ctrl-C to it, and returns its exit code.
  package func runInForeground() throws -> Int32 {
    let handlers = [SIGINT, SIGQUIT].map { ($0, signal($0, SIG_IGN)) }
    defer { for (number, handler) in handlers { signal(number, handler) } }
    return try waitForExit(of: spawn(-1, -1, -1))
  }

  /// Starts it with no streams, and does not wait.
  package func startInBackground() throws {
    let null = try Descriptor.null()
    _ = try withExtendedLifetime(null) { try spawn(null.raw, null.raw, null.raw) }
  }

  private func spawn(_ input: Int32, _ output: Int32, _ errors: Int32) throws -> pid_t {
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
