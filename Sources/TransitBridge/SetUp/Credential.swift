import TransitBase
import TransitGit
import TransitSystem

/// What proves to a host who is asking. It lives only in memory.
struct Credential {
  private static let helperPatience = 10_000

  /// Where it came from, for messages.
  let source: String
  private let secret: String
  /// Nil for a token, which needs no user's name.
  private let user: String?

  /// Nil where there is none, which is enough to read a public repository.
  static func find(for bridge: Bridge, git: Git) throws -> Credential? {
    try fromVariables(for: bridge, git.programs) ?? fromGH(for: bridge, git.programs)
      ?? fromGit(for: bridge, git)
  }

  /// A variable does not say which host its token is for, so it is not used for several in one go.
  static func requireOneHostForEachVariable(among bridges: [Bridge], _ programs: Programs) throws {
    var hosts: [String: String] = [:]
    for bridge in bridges {
      guard let variable = try fromVariables(for: bridge, programs)?.source,
        let other = hosts.updateValue(bridge.host, forKey: variable), other != bridge.host
      else { continue }
      throw TransitError(
        .invalidInput, "The token in \(variable) would go to both \(other) and \(bridge.host).",
        remedy: "Name the bridge that it is for. Or unset it, and give each token to git's credential helper."
      )
    }
  }

  static func remedy(for bridge: Bridge) -> Message {
    let login = bridge.kind == .github ? ", run gh auth login," : ","
    return
      "Set \(variables(for: bridge)[0]) to a token that may read and write issues\(login) or give one to git's credential helper."
  }

  var authorization: String {
    user.map { "Basic " + Array("\($0):\(secret)".utf8).base64 } ?? "Bearer " + secret
  }

  /// A host may repeat what it was sent.
  func hiding(in text: String) -> String {
    text.replacing(authorization, with: "…").replacing(secret, with: "…")
  }

  private init?(_ secret: String?, user: String? = nil, from source: String) throws {
    guard let secret = secret?.withoutSpaceAround, !secret.isEmpty else { return nil }
    guard user != nil || WebAddress.isPlain(secret) else {
      throw TransitError(
        .invalidInput, "The token from \(source) has a space, a line break or a letter that no token has.",
        remedy: "Give the token alone.")
    }
    self.secret = secret
    self.user = user
    self.source = source
  }

  /// As in `gh`, the token for github.com never goes to an Enterprise Server.
  private static func variables(for bridge: Bridge) -> [String] {
    if bridge.kind == .gitea { return ["GITEA_TOKEN"] }
    let enterprise = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"]
    return bridge.isEnterpriseServer
      ? enterprise : ["GH_TOKEN", "GITHUB_TOKEN"] + (bridge.isHostedByGitHub ? [] : enterprise)
  }

  private static func fromVariables(for bridge: Bridge, _ programs: Programs) throws -> Credential? {
    try variables(for: bridge).lazy.compactMap { name in
      try Credential(programs.variables[name] ?? ThisProcess.variable(name), from: name)
    }.first
  }

  private static func fromGH(for bridge: Bridge, _ programs: Programs) throws -> Credential? {
    guard bridge.kind == .github else { return nil }
    let command = Subprocess(
      ["gh", "auth", "token", "--hostname", bridge.host], environment: programs.variables, ownSession: true)
    guard let result = try unlessMissing({ try command.run(patience: .silence(helperPatience)) }),
      result.status == 0
    else { return nil }
    return try Credential(String(utf8: result.output), from: "gh auth token")
  }

  private static func fromGit(for bridge: Bridge, _ git: Git) throws -> Credential? {
    let question = ["protocol": bridge.api.scheme, "host": bridge.host, "path": bridge.repository + ".git"]
    let answer = try git.storedCredential(for: question, patience: helperPatience)
    return try Credential(
      answer["password"], user: bridge.kind == .gitea ? answer["username"] : nil,
      from: "git's credential helper")
  }
}
