import TransitBase

/// A repository on a host, whose issues are kept in step with the tasks.
package struct Bridge: Equatable, Sendable {
  package enum Kind: String, Keyword {
    case github, gitea

    package static let noun = "kind of host"
    package static let synonyms: [String: Kind] = ["forgejo": .gitea]
  }

  private static let longestName = 200
  private static let giteaAPIPath = "/api/v1"

  package let kind: Kind
  /// `owner/repo`
  package let repository: String
  /// The key of the project that new tasks go to.
  package let project: String
  let api: WebAddress

  /// From its parts as they are stored.
  init(kind: Kind, api: String, repository: String, project: String) throws {
    let parts = repository.split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count == 2, parts.allSatisfy(Self.isName) else {
      throw TransitError(
        .invalidInput, "\(RepositoryURL.withoutCredentials(repository).quoted) does not name a repository.",
        remedy: "Give OWNER/REPO. For a GitHub of your own, add --api https://HOST/api/v3.")
    }
    self.kind = kind
    self.api = try WebAddress(typed: api)
    self.repository = repository
    self.project = project
    guard name.utf8.count <= Self.longestName else {
      throw TransitError(
        .invalidInput, "The address is over the limit of \(Self.longestName) characters.",
        remedy: "Check that it is the repository's own.")
    }
  }

  /// From what a person types: `OWNER/REPO` for GitHub, and the repository's web address for either.
  package init(kind: Kind, typed text: String, api typedAPI: String?, project: String) throws {
    var place = text.withoutSpaceAround
    for ending in ["/", "/issues", ".git"] where place.hasSuffix(ending) { place.removeLast(ending.count) }
    switch kind {
    case .github:
      let starts = ["https://github.com/", "git@github.com:", "github.com/"]
      let start = starts.first(where: place.folded.hasPrefix) ?? ""
      try self.init(
        kind: kind, api: typedAPI ?? "https://api.github.com",
        repository: String(place.dropFirst(start.count)), project: project)
    case .gitea:
      let address = try WebAddress(typed: place)
      let steps = address.path.split(separator: "/")
      guard steps.count >= 2 else {
        throw TransitError(
          .invalidInput, "\(place.quoted) does not name a repository.",
          remedy: "Give its whole address, such as https://codeberg.org/OWNER/REPO.")
      }
      let root = address.origin + steps.dropLast(2).map { "/" + $0 }.joined()
      try self.init(
        kind: kind, api: typedAPI ?? root + Self.giteaAPIPath,
        repository: steps.suffix(2).joined(separator: "/"), project: project)
    }
  }

  /// `github.com/owner/repo`, by which every clone knows it.
  package var name: String { "\(host)/\(repository)".folded }

  package var apiURL: String { api.description }

  /// Whether a token would cross a network unencrypted.
  package var isInsecure: Bool { api.scheme == "http" && !api.isLoopback }

  /// The host as people, `gh` and git know it.
  var host: String { isHostedByGitHub ? String(api.authority.trimmingPrefix("api.")) : api.authority }

  var isHostedByGitHub: Bool {
    kind == .github && (api.authority == "api.github.com" || api.authority.hasSuffix(".ghe.com"))
  }

  /// A loopback address is taken for a proxy of GitHub's own service.
  var isEnterpriseServer: Bool { kind == .github && !isHostedByGitHub && !api.isLoopback }

  /// Short, and fit for the name of a file or a ref.
  var key: String { "bridge-" + UUID.derived(from: name).short }

  private static func isName(_ text: Substring) -> Bool {
    text.contains { $0 != "." }
      && text.utf8.allSatisfy { $0.isLetter || $0.isDigit || "._-".utf8.contains($0) }
  }
}
