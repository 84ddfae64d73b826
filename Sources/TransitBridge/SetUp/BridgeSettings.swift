import TransitBase
import TransitGit
import TransitModel
import TransitStore

/// The clone's bridges. They are kept in git's config, since nothing that is pulled may decide where a token goes.
package struct BridgeSettings {
  private static let sectionStart = "transit.bridge."

  private let workspace: Workspace
  private let config: GitConfig

  package init(of workspace: Workspace) throws {
    self.workspace = workspace
    config = try workspace.repository().config
  }

  package func all() throws -> [Bridge] { try names.map(bridge) }

  package func bridgesToSync(named typed: String?) throws -> [Bridge] {
    let chosen = try bridges(named: typed)
    try Credential.requireOneHostForEachVariable(among: chosen, workspace.environment.programs)
    return chosen
  }

  /// The one that is named, or else all. There is at least one.
  private func bridges(named typed: String?) throws -> [Bridge] {
    try requireAny()
    return try typed.map { [try bridge(name(typed: $0))] } ?? all()
  }

  /// The one that is named, or the only one, or the only one for the tasks' project.
  package func bridge(named typed: String?, toPublish tasks: [TaskSummary]) throws -> Bridge {
    let choices = try bridges(named: typed)
    let fitting =
      choices.count == 1
      ? choices : choices.filter { bridge in tasks.allSatisfy { $0.project == bridge.project } }
    guard fitting.count == 1 else {
      throw TransitError(
        .invalidInput, "It is not clear where to publish.", remedy: "Add --to with \(names.listed("or")).")
    }
    return fitting[0]
  }

  /// Replaces any bridge of the same name.
  package func add(_ bridge: Bridge) throws {
    // The kind goes last, since it is what makes a section count.
    let values = [
      ("api", bridge.apiURL), ("repository", bridge.repository), ("project", bridge.project),
      ("kind", bridge.kind.rawValue),
    ]
    for (key, value) in values {
      try change(["--replace-all", "\(Self.sectionStart)\(bridge.name).\(key)", value])
    }
    if bridge.isInsecure {
      workspace.warn("\(bridge.apiURL) is not encrypted, so others on the network can read the token.")
    }
  }

  /// Returns its name. The tasks keep their links.
  package func remove(named typed: String?) throws -> String {
    try requireAny()
    let name = try name(typed: typed)
    try change(["--remove-section", Self.sectionStart + name])
    return name
  }

  var names: [String] {
    let ending = ".kind"
    return config.entries.map(\.key).filter { $0.hasPrefix(Self.sectionStart) && $0.hasSuffix(ending) }
      .map { String($0.dropFirst(Self.sectionStart.count).dropLast(ending.count)) }.uniqued()
  }

  private func requireAny() throws {
    guard names.isEmpty else { return }
    throw TransitError(.noRemote, "This clone has no bridge.", remedy: "Add one: \(.addBridge)")
  }

  /// A name may be given from any slash on, or as an address. Nil stands for the only one.
  private func name(typed: String?) throws -> String {
    let wanted = typed?.withoutSpaceAround.folded.split(separator: "://").last.map(String.init)
    let matches = wanted.map { end in names.filter { ("/" + $0).hasSuffix("/" + end) } } ?? names
    if matches.count == 1 { return matches[0] }
    let shown = RepositoryURL.withoutCredentials(typed ?? "").quoted
    throw TransitError(
      .invalidInput, matches.isEmpty ? "There is no bridge \(shown)." : "That could mean several bridges.",
      remedy: "Name \((matches.isEmpty ? names : matches).listed("or")).")
  }

  private func bridge(_ name: String) throws -> Bridge {
    func value(_ key: String) -> String { config["\(Self.sectionStart)\(name).\(key)"] ?? "" }
    do {
      return try Bridge(
        kind: Bridge.Kind(spelled: value("kind")), api: value("api"), repository: value("repository"),
        project: value("project"))
    } catch let error as TransitError {
      throw TransitError(
        error.code, "The settings \(Self.sectionStart)\(name).* are invalid. \(error.cause)",
        remedy: "Remove the bridge, and add it again: \(.removeBridge(name))")
    }
  }

  private func change(_ arguments: [String]) throws {
    try workspace.repository().git.change(["config", "--local"] + arguments)
  }
}
