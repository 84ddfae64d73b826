import TransitBase
import TransitCounter
import TransitGit
import TransitModel
import TransitSystem

extension Workspace {
  /// The remote's name: the setting, else the branch's, else `origin`. Nil for a tracker that has none.
  package func remoteName() throws -> String? {
    let repository = try repository()
    if let ownBranch { return ownBranch.tree.remoteName(in: repository.config) }
    if let named = try settings()[.remote] { return named == "none" ? nil : named }
    let names = repository.config.remotes.map(\.name)
    if names.isEmpty { return nil }
    let tracked = try repository.currentBranch().flatMap { repository.config["branch.\($0).remote"] }
    return [tracked, "origin"].compactMap { $0 }.first(where: names.contains)
  }

  /// For a tracker without a remote: whether the repository has some, and the user has not said to do without.
  package func unchosenRemoteProblem() throws -> SetUpProblem? {
    guard try settings()[.remote] == nil, let first = try repository().config.remotes.first?.name else {
      return nil
    }
    return SetUpProblem(
      .remote, "No remote is called origin, so another clone could give the same numbers as this one.",
      remedy: "Choose a remote, or 'none': \(.changeSetting("remote", to: first.shellWord))")
  }

  /// The timeout is for silence, so a long first fetch of the ledger may take its time.
  package func remote() throws -> Remote? {
    try remoteName().map {
      Remote($0, of: try repository(), patience: .silence(try settings().timeout()))
    }
  }

  package func counter(remote: Remote?) throws -> Counter {
    Counter(onBranch: config.refs == .branches, in: try repository(), remote: remote)
  }

  package func counter() throws -> Counter { try counter(remote: remote()) }

  /// Runs `body` as the only giver of numbers in all of this clone's work trees.
  func allocating<Value>(_ body: () throws -> Value) throws -> Value {
    try stateFolder(shared: true).withLock("allocation.lock", body)
  }

  /// Of tasks that share a number, the ledger's owner keeps it, else the oldest.
  func keeper(among tasks: [TaskSummary]) throws -> UUID? {
    let owner =
      try repositoryIfAny() == nil ? nil : tasks.first?.number.flatMap { try counter().entry(for: $0) }?.uuid
    return (tasks.first { $0.uuid == owner } ?? tasks.min { $0.isOlder(than: $1) })?.uuid
  }

  /// Lends `body` the counter, unless sync is off or the remote kept an earlier command waiting a moment ago.
  func usingRemote<Value>(_ body: (Counter) throws -> Value) throws -> Value {
    try settings().requireSyncOn()
    guard let remote = try remote() else {
      if let problem = try unchosenRemoteProblem() { warn("\(problem.cause) \(problem.remedy)") }
      return try body(counter(remote: nil))
    }
    let state = try stateFolder(shared: true)
    // A new address deserves a new try.
    let address = Array(
      UUID.derived(from: try repository().config["remote.\(remote.name).url"] ?? "").description.utf8)
    if try unlessMissing({ try state.read(Self.offlineMark) }) == address,
      (0..<Self.offlineMilliseconds).contains(
        try Clock.millisecondsSince1970 - state.modificationTime(of: Self.offlineMark))
    {
      throw Remote.Failure(remote: remote.name, kind: .silent, reason: "it did not answer a moment ago")
    }
    let start = Clock.uptime
    do {
      return try body(counter(remote: remote))
    } catch let failure as Remote.Failure {
      // A failure that took no time costs nothing to repeat.
      if failure.kind == .silent || Clock.uptime - start > 1000 {
        try state.write(address, to: Self.offlineMark)
      }
      throw failure
    }
  }

  package func forgetBeingOffline() throws {
    try unlessMissing { try stateFolder(shared: true).remove(Self.offlineMark) }
  }

  private static let offlineMark = "offline"
  private static let offlineMilliseconds = 60_000
}
