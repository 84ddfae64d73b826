import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Starts a tracker in a directory, and a git repository if there is none. Files already there are kept.
package struct TrackerCreation {
  package let workspace: Workspace
  /// False if the tracker was there already.
  package let isNew: Bool
  package let madeRepository: Bool

  /// Makes as much as a workspace needs in order to open. `complete` does the rest.
  package init(in directory: String, environment: Environment) throws {
    try Path.createFolder(directory)
    let root = try TrackerSearch.resolve(directory)
    let existing = try environment.repository(containing: root)
    try Self.requireRoom(at: root, in: existing, environment: environment)
    madeRepository = existing == nil
    if madeRepository { try environment.git(in: root).run(["init", "--quiet"]) }
    let folder = try Folder(root).folder(Layout.folderName, creating: true)
    isNew = !folder.contains(Layout.config)
    if isNew { try folder.write(Array(ConfigFile.initialText.utf8), to: Layout.config) }
    workspace = try Workspace(root: root, environment: environment)
  }

  /// Adds the standard files and folders that are missing, and commits them.
  package func complete(with writer: Writer) throws {
    try writer.transact(evenDuringGitOperation: true) { transaction in
      try transaction.save(StandardFiles.missing(from: workspace.folder))
      for name in [Layout.tasks, Layout.projects] { _ = try workspace.folder.folder(name, creating: true) }
      let paths = try ([Layout.config] + StandardFiles.paths).filter { try !workspace.isCommitted($0) }
      let subject = paths.contains(Layout.config) ? "Start a Transit tracker" : "Restore Transit's own files"
      if !paths.isEmpty { transaction.commit(paths, message: CommitMessage(subject)) }
    }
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
    if let repository, let path = Path.relative(config, to: repository.workTree),
      try repository.committedEntry(at: path) != nil
    {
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
