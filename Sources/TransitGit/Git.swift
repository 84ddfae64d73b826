import TransitSystem

/// Runs the user's `git` in one directory.
package struct Git: Sendable {
  package let directory: String
  package let programs: Programs
  var lazyFetchWatch: LazyFetchWatch?
  private var environment: [String: String?]

  package init(in directory: String, programs: Programs = Programs()) {
    self.directory = directory
    self.programs = programs
    // Inside a hook these describe the hook's repository and index, which need not be ours.
    let inherited = [
      "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_OBJECT_DIRECTORY",
      "GIT_NAMESPACE", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_LITERAL_PATHSPECS",
    ]
    environment = programs.variables
    for name in inherited { environment.updateValue(nil, forKey: name) }
    // Some of git's messages are recognised by their English words.
    environment["LANGUAGE"] = "en"
  }

  package func setting(_ variables: [String: String]) -> Git {
    var copy = self
    for (name, value) in variables { copy.environment[name] = value }
    return copy
  }

  /// With further settings. They go in the environment, where other users cannot read a URL's password.
  func configuring(_ settings: [(key: String, value: String)]) -> Git {
    if settings.isEmpty { return self }
    let inherited =
      (environment["GIT_CONFIG_COUNT"] ?? ThisProcess.variable("GIT_CONFIG_COUNT")).flatMap { Int($0) } ?? 0
    var variables = ["GIT_CONFIG_COUNT": String(inherited + settings.count)]
    for (index, setting) in zip(inherited..., settings) {
      variables["GIT_CONFIG_KEY_\(index)"] = setting.key
      variables["GIT_CONFIG_VALUE_\(index)"] = setting.value
    }
    return setting(variables)
  }

  /// Runs a command and returns what it printed. Failure is an error.
  @discardableResult
  package func run(_ arguments: [String], input: [UInt8] = []) throws -> [UInt8] {
    try Self.output(of: result(of: arguments, input: input), arguments)
  }

  /// What a command printed, without the last line end.
  package func text(_ arguments: [String], input: [UInt8] = []) throws -> String {
    Self.text(of: try run(arguments, input: input))
  }

  /// The answer of a command that exits with 1 when there is none.
  package func answer(_ arguments: [String], input: [UInt8] = []) throws -> String? {
    let result = try result(of: arguments, input: input)
    return result.status == 1 ? nil : Self.text(of: try Self.output(of: result, arguments))
  }

  /// The NUL-separated records that a command printed.
  package func records(_ arguments: [String], input: [UInt8] = []) throws -> [String] {
    try run(arguments, input: input).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Runs a command that takes git's locks: without hooks, where our being killed cannot strand a lock,
  /// and again while someone else holds one.
  package func change(_ arguments: [String], input: [UInt8] = [], waitsForLock: Bool = true) throws {
    try Self.waitingOutLocks(forMilliseconds: waitsForLock ? Self.lockPatience : 0) {
      _ = try Self.output(
        of: result(of: Self.withoutHooks + arguments, input: input, ownSession: true), arguments)
    }
  }

  static let withoutHooks = ["-c", "core.hooksPath=/dev/null"]

  static let lockPatience = 5000

  static func waitingOutLocks<Value>(forMilliseconds patience: Int = lockPatience, _ body: () throws -> Value)
    throws -> Value
  {
    var backoff = Backoff(forMilliseconds: patience)
    while true {
      do {
        return try body()
      } catch let error as GitError where error.isLocked {
        guard backoff.wait() else { throw error }
      }
    }
  }

  /// For `diff-tree`, which reads the whole index before it compares commits that have no need of it.
  var withoutIndex: Git { setting(["GIT_INDEX_FILE": ""]) }

  var withoutPrompts: Git {
    setting(["GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never"])
  }

  /// Runs a command that works on this repository alone, whatever its exit code.
  func result(of arguments: [String], input: [UInt8] = [], ownSession: Bool = false) throws
    -> Subprocess.Result
  {
    // Signing fetches nothing, and may need the terminal to ask for a passphrase.
    guard let lazyFetchWatch, arguments.first != "commit-tree" else {
      return try process(arguments, ownSession: ownSession).run(input: input)
    }
    return try lazyFetchWatch.run(arguments, input: input, with: self)
  }

  func process(_ arguments: [String], ownSession: Bool = false) -> Subprocess {
    // The option travels on to hooks, and only a push runs any.
    Subprocess(
      ["git", "-C", directory] + (arguments.first == "push" ? [] : ["--literal-pathspecs"]) + arguments,
      environment: environment,
      ownSession: ownSession)
  }

  static func output(of result: Subprocess.Result, _ arguments: [String]) throws -> [UInt8] {
    guard result.status != 0 else { return result.output }
    throw GitError("run git \(arguments.first ?? "")", reason: complaint(in: result))
  }

  /// The lines of git's standard error that say what went wrong, without its general advice.
  static func complaint(in result: Subprocess.Result) -> String {
    let lines = String(decoding: result.errors, as: UTF8.self).split(whereSeparator: \.isNewline)
    let marked = lines.compactMap {
      $0.hasPrefix("fatal: ") || $0.hasPrefix("error: ") ? $0.dropFirst(7) : nil
    }
    let reason = (marked.isEmpty ? lines : marked).prefix(2).joined(separator: "; ")
    return reason.isEmpty ? "it ended with status \(result.status)" : reason
  }

  private static func text(of output: [UInt8]) -> String {
    String(decoding: output.dropLast(output.last == 0x0A ? 1 : 0), as: UTF8.self)
  }
}
