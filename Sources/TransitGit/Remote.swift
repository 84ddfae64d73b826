import TransitSystem

/// Fetches and pushes through the user's `git`, so that their SSH config and credential helpers apply.
package struct Remote {
  package enum PushResult {
    /// The ref is now at the commit, or was already.
    case accepted
    /// Git's words differ between versions: only a fetch shows whether another pusher came first.
    case rejected(String)
  }

  package let name: String
  package var patience: Subprocess.Patience
  /// Whether git may ask for a password on the terminal, once a silent try has shown that it needs one.
  package var mayPrompt = false
  /// Variables for the hooks that a push runs.
  package var hookVariables: [String: String] = [:]
  private let git: Git
  private let address: PushAddress

  package init(_ name: String, of repository: Repository, patience: Subprocess.Patience) {
    self.name = name
    self.patience = patience
    address = PushAddress(of: name, in: repository.config)
    git = repository.git.configuring(address.settings)
  }

  /// Local refs that a pattern's remote side no longer has are deleted.
  ///
  /// - Parameter fromPushAddress: Asks where a push has just lost, should that be another repository.
  package func fetch(_ refspecs: [String], fromPushAddress: Bool = false) throws {
    let options = [
      "--no-tags", "--prune", "--no-prune-tags", "--refmap=", "--no-write-fetch-head",
      "--no-recurse-submodules", "--no-auto-gc",
    ]
    try Git.waitingOutLocks {
      let result = try transfer(
        Git.withoutHooks + ["fetch", "--progress"] + options + [
          "--", fromPushAddress ? address.remote : name,
        ] + refspecs)
      guard result.status != 0 else { return }
      // Another fetch in this repository is moving the same ref.
      let isRace = Git.complaint(in: result).contains("cannot lock ref")
      throw isRace
        ? GitError("fetch", reason: Git.complaint(in: result), isLocked: true)
        : Failure(of: result, remote: name, isPush: false)
    }
  }

  /// The names of the branches that it has now.
  package func branchNames() throws -> [String] {
    let result = try transfer(["ls-remote", "--heads", "--", name])
    guard result.status == 0 else { throw Failure(of: result, remote: name, isPush: false) }
    return String(decoding: result.output, as: UTF8.self).split(separator: "\n").compactMap {
      $0.split(separator: "\trefs/heads/").last.map(String.init)
    }
  }

  /// After a push has won, sends it to the remote's other URLs too, as `git push` would.
  ///
  /// - Returns: What git said if one of them did not take it.
  package func pushToOtherAddresses(_ commit: ObjectID, to ref: String) throws -> String? {
    guard address.hasOthers else { return nil }
    do {
      let result = try transfer(["push", "--progress", "--no-follow-tags", "--", name, "\(commit):\(ref)"])
      return result.status == 0 ? nil : Git.complaint(in: result)
    } catch let failure as Failure {
      return failure.reason
    }
  }

  /// Moves a remote ref forwards, never by force, at the one address that decides.
  ///
  /// - Parameter isBranch: False for a ref that carries no code, which the user's hooks and push options are not meant for.
  package func push(_ commit: ObjectID, to ref: String, isBranch: Bool) throws -> PushResult {
    let options =
      ["--porcelain", "--progress", "--no-follow-tags"]
      + (isBranch ? [] : ["--no-verify", "--recurse-submodules=no"])
    let result = try transfer(
      ["push"] + options + ["--", address.remote, "\(commit):\(ref)"],
      settings: isBranch ? [] : [("push.pushOption", "")])
    let lines = String(decoding: result.output, as: UTF8.self).split(separator: "\n").map {
      $0.split(separator: "\t")
    }
    guard let fields = lines.first(where: { $0.count == 3 && $0[1].hasSuffix(":" + ref) }),
      !fields[2].hasPrefix("[remote failure]")
    else {
      throw Failure(of: result, remote: name, isPush: true)
    }
    switch fields[0] {
    case " ", "*", "=": return .accepted
    default:
      return .rejected(
        (result.remarks.filter { $0.hasPrefix("remote: ") }.prefix(2) + [String(fields[2])]).joined(
          separator: "; "))
    }
  }

  /// Whether a rejection that no new tip explains is worth another try: the winner may still have held the remote's lock.
  package static func mayBeRace(_ reason: String, refusals: Int) -> Bool {
    refusals < 5
      && ["cannot lock", "failed to lock", "update ref", "fetch first"].contains { reason.contains($0) }
  }

  private func transfer(_ arguments: [String], settings: [(key: String, value: String)] = []) throws
    -> Subprocess.Result
  {
    let git = git.setting(hookVariables).configuring(settings)
    let result = try git.withoutPrompts.process(arguments, ownSession: true).run(patience: patience)
    // Only our own git says this without "remote:" before it.
    if let full = result.remarks.first(where: {
      $0.contains("No space left") && !$0.hasPrefix("remote")
    }), !arguments.contains("push") {
      throw GitError("fetch", reason: full)
    }
    guard !result.timedOut else {
      throw Failure.silence(of: name)
    }
    return mayPrompt && result.status != 0
      && Failure(of: result, remote: name, isPush: false).kind == .needsLogin
      ? try git.process(arguments).run() : result
  }

}
