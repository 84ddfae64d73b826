import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Workspace {
  package struct Creation {
    package let workspace: Workspace
    /// False if the tracker was there already.
    package let isNew: Bool
    package let madeRepository: Bool
  }

  /// Starts a tracker in a directory, and a git repository if there is none. Files already there are kept.
  package static func create(in directory: String, mayCommit: Bool, environment: Environment) throws
    -> Creation
  {
    try Path.createFolder(directory)
    let root = try TrackerSearch.resolve(directory)
    let existing = try Repository(containing: root)
    try requireRoom(at: root, in: existing, environment: environment)
    let needsRepository = existing == nil
    if needsRepository { try Git(in: root).run(["init", "--quiet"]) }
    let folder = try Folder(root).folder(Layout.folderName, creating: true)
    let isNew = !folder.contains(Layout.config)
    if isNew { try folder.write(Array(ConfigFile.initialText.utf8), to: Layout.config) }
    let workspace = try Workspace(root: root, environment: environment)
    workspace.mayCommit = mayCommit
    try workspace.locked {
      let missing = standardFiles.filter { !folder.contains($0.path) }
      try workspace.save(missing.map { FileWrite(path: $0.path, bytes: Array($0.text.utf8), replacing: nil) })
      for name in [Layout.tasks, Layout.projects] { _ = try folder.folder(name, creating: true) }
      let paths = try ([Layout.config] + standardFiles.map(\.path)).filter { try !workspace.isCommitted($0) }
      let subject = paths.contains(Layout.config) ? "Start a Transit tracker" : "Restore Transit's own files"
      if !paths.isEmpty { workspace.commit(paths, message: CommitMessage(subject)) }
    }
    return Creation(workspace: workspace, isNew: isNew, madeRepository: needsRepository)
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

  /// Gives a tracker from an earlier release the files that keep formatters off, unless someone has deleted them.
  func addFormatterSettings() throws {
    for file in Self.standardFiles
    where Self.formatterSettings.contains(file.path) && !folder.contains(file.path) {
      guard try isCommitted(Layout.config), try !isIgnored(file.path),
        try repository().lastCommit(touching: pathInRepository(file.path), options: []) == nil
      else { continue }
      try save([FileWrite(path: file.path, bytes: Array(file.text.utf8), replacing: nil)])
    }
  }

  private static let formatterSettings = [".prettierrc", ".markdownlint.yaml"]

  static let standardFiles = [
    (
      path: ".gitattributes",
      text: """
      \(Layout.tasks)/**/*.md merge=transit
      \(Layout.projects)/*.md merge=transit

      """
    ),
    (
      path: ".gitignore",
      text: """
      # Editors' leftovers
      *~
      .*.sw?
      .#*
      \\#*#
      *.bak
      *.orig
      *.tmp
      .DS_Store
      .obsidian/
      .trash/

      # Transit's unfinished writes
      .*\(PendingFile.suffix)

      """
    ),
    (
      path: ".prettierrc",
      text: """
      # A formatter would change what task files say: a name is taken literally, and comments are read by their layout.
      requirePragma: true

      """
    ),
    (
      path: ".markdownlint.yaml",
      text: """
      # Task files keep the layout that Transit and their authors gave them.
      default: false

      """
    ),
    (
      path: "README.md",
      text: """
      # Tasks

      This folder is a Transit task tracker. Run `transit` to see its board, or `transit --help`.

      - `tasks/` has one Markdown file for each task, and `projects/` one for each project.
      - Edit them in any editor. They travel with `git push` and `git pull`, and `git log` is their history.
      - Do not delete a task: set `status: abandoned`. Leave `id` and `uuid` as they are.
      - Numbers come from a counter outside your branches, on the ref `refs/transit/counter`
        (`refs/heads/transit/counter` if `config.yml` says `refs: branches`).
        `git log` of that ref shows which task got which number.

      """
    ),
  ]
}
