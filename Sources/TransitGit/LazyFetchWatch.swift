import TransitSystem

/// In a partial clone, any git command may fetch what it lacks, in silence and with no timeout. A command that is only
/// slow is silent too, so git's traces are what tells the two apart.
struct LazyFetchWatch: Sendable {
  /// The remote from which git fetches.
  let remote: String
  /// How long a fetch may receive nothing, in milliseconds.
  let patience: Int

  func run(_ arguments: [String], input: [UInt8], with git: Git) throws -> Subprocess.Result {
    let result = try withTemporaryFolder { traces in
      // Each process gets a file in the folder, and whatever the network brings makes one more file grow.
      let received = Path.join(traces.path, Self.receivedName)
      let variables = [
        "GIT_TRACE2": traces.path, "GIT_TRACE_PACKET": received, "GIT_TRACE_PACKFILE": received,
      ]
      return try git.setting(variables).withoutPrompts.process(arguments, ownSession: true)
        .run(input: input, patience: .untilStuck { isStuck(traces) })
    }
    guard !result.timedOut else { throw Remote.Failure.silence(of: remote) }
    return result
  }

  private static let receivedName = "received"

  /// Traces that cannot be read show no fetch, and the command is then left to finish.
  private func isStuck(_ traces: Folder) -> Bool {
    guard case .success(let entries) = Result(catching: traces.entries),
      let newest = entries.compactMap({ traces.stamp(of: $0.name)?.modifiedMilliseconds }).max(),
      Clock.millisecondsSince1970 - newest > patience
    else { return false }
    return entries.contains { entry in
      guard entry.name != Self.receivedName,
        case .success(let bytes) = Result(catching: { try traces.read(entry.name) })
      else { return false }
      let trace = String(decoding: bytes, as: UTF8.self)
      return trace.contains(" cmd_name fetch ") && !trace.contains(" atexit ")
    }
  }
}
