import TransitBase
import TransitGit
import TransitSystem

/// A directory in which a tracker is to start, in a git repository that is made if there is none.
package struct NewSite {
  package let root: String
  package let madeRepository: Bool
  let repository: Repository

  package init(_ directory: String, environment: Environment) throws {
    try Path.createFolder(directory)
    root = try TrackerSearch.resolve(directory)
    let existing = try environment.repository(containing: root)
    try Self.requireRoom(at: root, in: existing, environment: environment)
    madeRepository = existing == nil
    if madeRepository { try environment.git(in: root).run(["init", "--quiet"]) }
    guard let found = try existing ?? environment.repository(containing: root) else {
      throw GitError("start a repository in \(root)", reason: "git does not find the one that it has made")
    }
    repository = found
  }

  package func hasCommittedTracker() throws -> Bool { try Self.hasCommittedTracker(at: root, in: repository) }

  private static func hasCommittedTracker(at root: String, in repository: Repository) throws -> Bool {
    try Path.relative(Path.join(root, Layout.configPath), to: repository.workTree).flatMap(
      repository.committedEntry) != nil
  }

  /// Whether a directory is in a repository that has files, and has no tracker of its own yet.
  package static func holdsOnlyCode(_ directory: String, environment: Environment) throws -> Bool {
    guard let root = try unlessMissing({ try TrackerSearch.resolve(directory) }),
      try TrackerLocation.nearest(to: root, in: environment)?.site != root,
      let objects = try environment.repository(containing: root)?.objects,
      let head = try objects.resolve("HEAD")
    else { return false }
    return try objects.tree(of: head) != objects.emptyTree()
  }

  /// Refuses to start a tracker inside another's folder, or over one that is committed but not checked out.
  private static func requireRoom(at root: String, in repository: Repository?, environment: Environment)
    throws
  {
    guard !Layout.isInTracker(root) else {
      throw TransitError(
        .invalidInput, "\(root) is inside a tracker's folder.", remedy: "Start the tracker somewhere else.")
    }
    let folder = Path.join(root, Layout.folderName)
    let config = Path.join(folder, Layout.config)
    if Path.exists(config) { return }
    let entry = try repository.flatMap { repository in
      try Path.relative(folder, to: repository.workTree).flatMap(repository.committedEntry)
    }
    guard entry?.isSubmodule != true, !Path.exists(Path.join(folder, ".git")) else {
      throw TransitError(
        .invalidInput,
        "\(environment.display(folder)) is a repository, submodule or worktree of its own, where Transit cannot commit.",
        remedy: "Give that another name, and start the tracker inside it.")
    }
    if let repository, try hasCommittedTracker(at: root, in: repository) {
      let verb = repository.config.isOn("core.sparsecheckout") ? "sparse-checkout add" : "checkout HEAD --"
      let missing = environment.display(Path.exists(folder) ? config : folder)
      throw TransitError(
        .invalidInput, "This branch has a tracker, but \(missing) is not checked out.",
        remedy: "Bring it back: git \(verb) \(missing.shellWord)")
    }
    if let outer = TrackerSearch.nearest(to: Path.parent(of: root)), outer != root {
      environment.warn("There is another tracker in \(outer). Below \(root), this one will be used instead.")
    }
  }
}
