import TransitBase

/// A tracker's projects, and the rules for picking one.
package struct ProjectCatalog: Sendable {
  /// By name, with stand-ins for those whose files cannot be read.
  package let all: [Project]
  /// What is wrong with each unreadable file, by key.
  package let problems: [String: Problem]
  private let byKey: [String: Project]

  package init(_ projects: [Project], problems: [String: Problem] = [:]) {
    all = (projects + problems.keys.map(Project.init(standingInFor:)))
      .sorted { ($0.name.folded, $0.key) < ($1.name.folded, $1.key) }
    self.problems = problems
    byKey = all.keyed(by: \.key)
  }

  package var active: [Project] { all.filter { !$0.isArchived } }

  package var unusedColor: Color { .unused(besides: Set(all.map(\.color))) }

  package subscript(key: String) -> Project { byKey[key] ?? Project(standingInFor: key) }

  /// The project that someone named. Its file must be readable.
  package func find(_ reference: ProjectReference) throws(TransitError) -> Project {
    try readable(only(matches(reference), for: reference))
  }

  package func knows(_ reference: ProjectReference) -> Bool { !matches(reference).isEmpty }

  /// The key of the project that a task file names. There, a key comes before a name.
  package func key(forStored text: String) throws(TransitError) -> String {
    byKey.index(forKey: text) != nil ? text : try only(matches(.typed(text)), for: .typed(text)).key
  }

  /// Like `key(forStored:)`, but nil where that would refuse.
  package func resolve(stored text: String) -> String? { Result { try key(forStored: text) }.success }

  /// Where a new task goes when no project is named.
  package func standard(remoteURLs: [String], configured: String?) throws(TransitError) -> Project {
    try requireAny()
    if let owner = owner(ofRemotes: remoteURLs) { return owner }
    if let configured {
      do {
        return try readable(self[key(forStored: configured)])
      } catch {
        throw TransitError(
          error.code, "The setting transit.project is invalid. \(error.cause)",
          remedy: "Name a project, or change the setting: \(.changeSetting("project", to: "NAME"))")
      }
    }
    if active.count == 1 { return try readable(active[0]) }
    guard !active.isEmpty else {
      throw TransitError(
        .noProjects, "Every project is archived.",
        remedy: "Unarchive one: \(.unarchiveProject(all[0].key))")
    }
    throw TransitError(
      .invalidInput, "No project was given, and the tracker has \(active.count) projects.",
      remedy:
        "Name \(namesForHint) (\(.argument(.project))), or set a default: \(.changeSetting("project", to: "NAME"))"
    )
  }

  /// The project whose repository one of the remotes is. Where several share it, none is the owner.
  package func owner(ofRemotes urls: [String]) -> Project? {
    urls.lazy.map { url in active.filter { $0.repository.map(RepositoryURL.init) == RepositoryURL(url) } }
      .first { $0.count == 1 }?.first
  }

  package func requireAny() throws(TransitError) {
    guard all.isEmpty else { return }
    throw TransitError(
      .noProjects, "There is no project yet, and every task needs one.", remedy: Self.creationAdvice)
  }

  package static let creationAdvice: Message = "Create one: \(.addProject)"

  package func requireUnused(name: String) throws(TransitError) {
    guard let twin = all.first(where: { $0.name.folded == name.trimmed.folded }) else { return }
    throw TransitError(
      .duplicateProject, "There is already a project called \(twin.name.quoted).",
      remedy: twin.isArchived
        ? "It is archived. Choose another name, or: \(.unarchiveProject(twin.key))"
        : "Choose another name.")
  }

  func unusedKey(for name: String) -> String {
    let stem = Project.key(for: name)
    let taken = Set(all.map(\.key.folded))
    return (1...).lazy.map { $0 == 1 ? stem : "\(stem)-\($0)" }.first { !taken.contains($0.folded) } ?? stem
  }

  private func readable(_ project: Project) throws(TransitError) -> Project {
    if let problem = problems[project.key] { throw problem.refusal }
    return project
  }

  private func matches(_ reference: ProjectReference) -> [Project] {
    let text = reference.description.withoutSpaceAround
    if case .abbreviated = reference {
      let whole = matches(.typed(text))
      return whole.isEmpty && !text.isEmpty ? projects(startingWith: text.folded) : whole
    }
    let withUUID = UUID(text).map { uuid in all.filter { $0.uuid == uuid } } ?? []
    guard case .typed = reference, withUUID.isEmpty else { return withUUID }
    let named = all.filter { $0.name.folded == text.folded }
    if named.isEmpty { return byKey[text].map { [$0] } ?? all.filter { $0.key.folded == text.folded } }
    // `website` is one project's key, even where `Website` is another's name.
    if let keyed = byKey[text], !named.contains(where: { $0.name == text }) { return [keyed] }
    return named
  }

  /// An archived project counts only where no other does.
  private func projects(startingWith start: String) -> [Project] {
    let found = all.filter { $0.name.folded.hasPrefix(start) || $0.key.folded.hasPrefix(start) }
    return found.allSatisfy(\.isArchived) ? found : found.filter { !$0.isArchived }
  }

  private func only(_ matches: [Project], for reference: ProjectReference) throws(TransitError) -> Project {
    let text = reference.description
    guard let match = matches.first else {
      let known: Message =
        "\(Suggestion.hint(for: text, among: all.map(\.name) + all.map(\.key)))Use \(namesForHint)."
      throw TransitError(
        .projectNotFound, "There is no project \(text.quoted).",
        remedy: all.isEmpty ? Self.creationAdvice : known)
    }
    guard matches.count == 1 else {
      throw TransitError(
        .ambiguousProject, "\(text.quoted) names \(matches.count) projects.",
        remedy: "Use a key or a UUID: \(matches.map { "\($0.key) (\($0.uuid))" }.listed("or")).")
    }
    return match
  }

  private var namesForHint: String {
    let names = (active.isEmpty ? all : active).map(\.name.quoted)
    return (names.count <= 12 ? names : names.prefix(10) + ["one of \(names.count - 10) more"]).listed("or")
  }
}
