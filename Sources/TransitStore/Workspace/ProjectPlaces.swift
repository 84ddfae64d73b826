import TransitBase
import TransitGit
import TransitModel
import TransitSystem

/// Where this user keeps each project's code. A path means nothing on another machine, so it is in the user's git config.
package struct ProjectPlaces {
  private let workspace: Workspace

  package init(in workspace: Workspace) { self.workspace = workspace }

  /// The repository around the working directory.
  package func here() throws -> CodePlace {
    guard let repository = try workspace.checkout.repository() else {
      throw TransitError(
        .invalidInput, "\(workspace.environment.workingDirectory) is not in a git repository.",
        remedy: "Run this in the project's code, or give its URL.")
    }
    // A linked worktree comes and goes.
    let common = try Path.resolve(repository.commonDirectory)
    let top = Path.name(of: common) == ".git" ? Path.parent(of: common) : repository.workTree
    return CodePlace(path: top, remoteURL: repository.config.remotes.first?.url)
  }

  /// Returns whether that worked. The project is saved either way, so a failure is a warning.
  package func remember(_ place: CodePlace, for project: Project) -> Bool {
    do {
      try workspace.environment.git(in: place.path).change([
        "config", "--global", "--replace-all", Self.key(for: project), place.path,
      ])
      return true
    } catch {
      workspace.warn(
        "The location of the project's code was not saved. \(TransitError(error).cause) To try again: \(.placeProject(project.key))"
      )
      return false
    }
  }

  /// Nil if none is remembered. One that has gone gets a warning.
  package func repository(of project: Project) throws -> Repository? {
    guard let path = try path(of: project) else { return nil }
    if Path.exists(path), let repository = try workspace.environment.repository(containing: path) {
      return repository
    }
    workspace.warn(
      "The code of \(project.name.quoted) is no longer in \(path). Run this in its new location: \(.placeProject(project.key))"
    )
    return nil
  }

  /// The one project whose remembered place the caller is in. It is for code that has no remote to go by.
  func projectHere(among projects: ProjectCatalog) throws -> Project? {
    let placed = try projects.active.filter { try $0.repository == nil && path(of: $0) != nil }
    guard !placed.isEmpty, try workspace.checkout.repository() != nil else { return nil }
    let top = try here().path
    let owners = try placed.filter { try path(of: $0) == top }
    return owners.count == 1 ? owners[0] : nil
  }

  private func path(of project: Project) throws -> String? {
    try workspace.settings().config[Self.key(for: project)]
  }

  private static func key(for project: Project) -> String { "transit-project.\(project.uuid).path" }
}

/// A repository of code on this machine.
package struct CodePlace: Sendable {
  package let path: String
  /// Without any password or token, since a project's file is shared.
  package let remoteURL: String?

  init(path: String, remoteURL: String?) {
    self.path = path
    self.remoteURL = remoteURL.map(RepositoryURL.withoutCredentials)
  }

  /// The remote's name for it, or else its folder's.
  package var name: String { remoteURL.flatMap(RepositoryURL.name) ?? Path.name(of: path) }
}
