import CSystem
import Synchronization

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
    /// For as long as it never prints nothing for this long.
    case silence(Int)
    /// Until this says that it is stuck. It is asked whenever the program has been quiet for a moment.
    case untilStuck(@Sendable () -> Bool)
  }

  /// Asked after at each new start, so that a server gathers no zombies.
  private static let detached = Mutex<[DetachedProcess]>([])

  /// The program that shows a web address in the user's browser.
  #if canImport(Darwin)
    package static let addressOpener = "open"
  #else
    package static let addressOpener = "xdg-open"
  #endif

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
    try start().finish(input: input, patience: patience)
  }

  /// Runs it with a lock as its input. The lock then stays held until it ends, even if this process ends first.
  package func run(sharing lock: FileLock) throws -> Result {
    try ChildProcess(ownSession: ownSession) { _, output, errors in try spawn(lock.file.raw, output, errors) }
      .finish()
  }

  /// Starts it now, to be given its input later.
  package func start() throws -> ChildProcess { try ChildProcess(ownSession: ownSession, spawn: spawn) }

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
  @discardableResult
  package func startInBackground() throws -> DetachedProcess {
    let null = try Descriptor.null()
    let process = DetachedProcess(
      id: try withExtendedLifetime(null) { try spawn(null.raw, null.raw, null.raw) })
    Self.detached.withLock { $0 = $0.filter { $0.isRunning() } + [process] }
    return process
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

/// A program that goes on by itself, even after this one has ended.
package struct DetachedProcess: Sendable {
  fileprivate let id: pid_t

  /// False once it has ended, and it is then no zombie either.
  package func isRunning() -> Bool { waitpid(id, nil, WNOHANG) == 0 }
}

func waitForExit(of child: pid_t) throws -> Int32 {
  var status: Int32 = 0
  try systemCall("wait for a child process") { waitpid(child, &status, 0) }
  return transit_exit_code(status)
}
