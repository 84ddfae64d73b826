import TransitSystem

extension Remote {
  /// The remote was not reached, or would not do what was asked.
  package struct Failure: Error {
    package enum Kind: Sendable { case unreachable, silent, needsLogin, missingRef, refused, refusedFetch }

    package let remote: String
    package let kind: Kind
    package let reason: String

    package init(remote: String, kind: Kind, reason: String) {
      self.remote = remote
      self.kind = kind
      self.reason = reason
    }

    /// Whether SSH was refused with no agent to ask for a key. Some MCP clients drop the variable that names it.
    package var lacksSSHAgent: Bool {
      kind == .needsLogin && reason.contains("Permission denied (")
        && ThisProcess.variable("SSH_AUTH_SOCK") == nil
    }

    static func silence(of remote: String) -> Failure {
      Failure(remote: remote, kind: .silent, reason: "it did not answer in time")
    }
  }
}

extension Remote.Failure {
  private static let loginSigns = [
    "Permission denied (", "terminal prompts disabled", "Host key verification failed",
    "Authentication failed",
  ]
  /// What git, curl, ssh and the C library say where no server answered, or where one is down.
  private static let networkSigns = [
    "resolve host", "resolve proxy", "look up", "Connection refused", "Connection reset", "Connection closed",
    "timed out",
    "unreachable", "No route", "connect to", "Broken pipe", "Empty reply", "early EOF", "error: 5", "HTTP 5",
    "error: 429",
    "does not appear to be a git repository", "RPC failed; curl",
  ]
  /// Git says these after any failure, so they tell nothing.
  private static let stockPhrases = [
    "Could not read from remote", "Please make sure you have", "and the repository exists",
    "hung up unexpectedly",
    "unexpected disconnect",
  ]

  /// Whatever else is said came from a server or a hook, which is therefore there and has said no.
  init(of result: Subprocess.Result, remote: String, isPush: Bool) {
    let remarks = result.remarks.filter { remark in !Self.stockPhrases.contains(where: remark.contains) }
    func remark(with signs: [String]) -> String? { remarks.first { signs.contains(where: $0.contains) } }
    if let reason = remark(with: ["couldn't find remote ref"]) {
      self.init(remote: remote, kind: .missingRef, reason: reason)
    } else if let reason = remark(with: Self.loginSigns) {
      self.init(remote: remote, kind: .needsLogin, reason: reason)
    } else if let reason = remarks.first {
      let refusal: Kind = isPush ? .refused : .refusedFetch
      // Git exits with 1, not 128, when the connection held and a hook of the user's said no.
      let isOffline =
        remark(with: Self.networkSigns) != nil && (result.status != 1 || result.remarks != remarks)
      self.init(remote: remote, kind: isOffline ? .unreachable : refusal, reason: reason)
    } else {
      self.init(
        remote: remote, kind: .unreachable,
        reason: result.remarks.first ?? "git ended with status \(result.status)")
    }
  }
}

extension Subprocess.Result {
  /// What git and the server said in a transfer, without progress and advice.
  var remarks: [String] {
    let noise = [
      "Enumerating ", "Counting ", "Compressing ", "Writing ", "Receiving ", "Resolving ", "Unpacking ",
      "Delta ", "Total ",
      "hint:", "Warning: Permanently",
    ]
    return String(decoding: errors, as: UTF8.self).split(whereSeparator: \.isNewline).compactMap { line in
      let words = line.split(separator: " ").drop { $0 == "fatal:" }
      let said = words.drop { $0 == "remote:" }.joined(separator: " ")
      return said.isEmpty || noise.contains(where: said.hasPrefix) ? nil : words.joined(separator: " ")
    }
  }
}
