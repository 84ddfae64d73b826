import TransitSystem

/// Fetches and pushes through the user's `git`, so that their SSH config and credential helpers apply.
package struct Remote {
  /// The remote was not reached, or would not do what was asked.
  package struct Failure: Error {
    package enum Kind: Sendable { case unreachable, silent, needsLogin, missingRef, refused }

    package let remote: String
    package let kind: Kind
    package let reason: String

    package init(remote: String, kind: Kind, reason: String) {
      (self.remote, self.kind, self.reason) = (remote, kind, reason)
    }
  }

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
        ? GitError("fetch", reason: Git.complaint(in: result), isLocked: true) : failure(of: result)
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
  package func push(_ commit: ObjectID, to ref: String, runningHooks: Bool) throws -> PushResult {
    let options =
      ["--porcelain", "--progress", "--no-follow-tags"]
      + (runningHooks ? [] : ["--no-verify", "--recurse-submodules=no"])
    let result = try transfer(["push"] + options + ["--", address.remote, "\(commit):\(ref)"])
    let lines = String(decoding: result.output, as: UTF8.self).split(separator: "\n").map {
      $0.split(separator: "\t")
    }
    guard let fields = lines.first(where: { $0.count == 3 && $0[1].hasSuffix(":" + ref) }),
      !fields[2].hasPrefix("[remote failure]")
    else {
      throw failure(of: result)
    }
    switch fields[0] {
    case " ", "*", "=": return .accepted
    default:
      return .rejected(
        (Self.remarks(in: result).filter { $0.hasPrefix("remote: ") }.prefix(2) + [String(fields[2])]).joined(
          separator: "; "))
    }
  }

  /// Whether a rejection that no new tip explains is worth another try: the winner may still have held the remote's lock.
  package static func mayBeRace(_ reason: String, refusals: Int) -> Bool {
    refusals < 5
      && ["cannot lock", "failed to lock", "update ref", "fetch first"].contains { reason.contains($0) }
  }

  private func transfer(_ arguments: [String]) throws -> Subprocess.Result {
    let silent = git.setting([
      "GIT_TERMINAL_PROMPT": "0", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never",
    ])
    let result = try silent.process(arguments, ownSession: true).run(patience: patience)
    // Only our own git says this without "remote:" before it.
    if let full = Self.remarks(in: result).first(where: {
      $0.contains("No space left") && !$0.hasPrefix("remote")
    }), !arguments.contains("push") {
      throw GitError("fetch", reason: full)
    }
    guard !result.timedOut else {
      throw Failure(remote: name, kind: .silent, reason: "it did not answer in time")
    }
    return mayPrompt && result.status != 0 && failure(of: result).kind == .needsLogin
      ? try git.process(arguments).run() : result
  }

  private func failure(of result: Subprocess.Result) -> Failure {
    let remarks = Self.remarks(in: result)
    let signs: [(Failure.Kind, [String])] = [
      (.missingRef, ["couldn't find remote ref"]),
      (
        .needsLogin,
        [
          "Permission denied (", "terminal prompts disabled", "Host key verification failed",
          "Authentication failed",
        ]
      ),
      (.refused, ["error: 403", "denied", "not allowed", "read only", "read-only"]),
    ]
    // Git exits with 1, not 128, when the connection held: a hook of the user's said no.
    let fallback: Failure.Kind =
      result.status == 1 && !remarks.contains { $0.contains("hung up") } ? .refused : .unreachable
    let kind =
      signs.first { sign in remarks.contains { remark in sign.1.contains { remark.contains($0) } } }?.0
      ?? fallback
    return Failure(
      remote: name, kind: kind, reason: remarks.first ?? "git ended with status \(result.status)")
  }

  /// What git and the server said, without progress and advice.
  private static func remarks(in result: Subprocess.Result) -> [String] {
    let noise = [
      "Enumerating ", "Counting ", "Compressing ", "Writing ", "Receiving ", "Resolving ", "Unpacking ",
      "Delta ", "Total ", "hint:", "Warning: Permanently",
    ]
    return String(decoding: result.errors, as: UTF8.self).split(whereSeparator: \.isNewline).compactMap {
      line in
      let words = line.split(separator: " ").drop { $0 == "fatal:" }
      let said = words.drop { $0 == "remote:" }.joined(separator: " ")
      return said.isEmpty || noise.contains(where: said.hasPrefix) ? nil : words.joined(separator: " ")
    }
  }
}
