import TransitCounter
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Tracker {
  package struct Creation {
    package let tracker: Tracker
    /// False if the tracker was there already.
    package let isNew: Bool
    package let madeRepository: Bool
  }

  /// Starts a tracker in a directory, and a git repository if there is none. Files already there are kept.
  package static func create(in directory: String, mayCommit: Bool, surroundings: Surroundings) throws
    -> Creation
  {
    try Path.createFolder(directory)
    let root = try TrackerSearch.resolve(directory)
    let needsRepository = try Repository(containing: root) == nil
    if needsRepository { try Git(in: root).run(["init", "--quiet"]) }
    let folder = try Folder(root).folder(Layout.folderName, creating: true)
    let isNew = !folder.contains(Layout.config)
    if isNew { try folder.write(Array(ConfigFile.initialText.utf8), to: Layout.config) }
    let tracker = try Tracker(root: root, surroundings: surroundings)
    tracker.mayCommit = mayCommit
    try tracker.locked {
      let missing = standardFiles.filter { !folder.contains($0.path) }
      try tracker.save(missing.map { FileWrite(path: $0.path, bytes: Array($0.text.utf8), replacing: nil) })
      for name in [Layout.tasks, Layout.projects] { _ = try folder.folder(name, creating: true) }
      let paths = (isNew ? [Layout.config] : []) + missing.map(\.path)
      if !paths.isEmpty {
        tracker.commit(
          paths, message: CommitMessage(isNew ? "Start a Transit tracker" : "Restore Transit's own files"))
      }
    }
    return Creation(tracker: tracker, isNew: isNew, madeRepository: needsRepository)
  }

  private static let standardFiles = [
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
      path: "README.md",
      text: """
      # Tasks

      This folder is a Transit task tracker. Run `transit` to see its board, or `transit --help`.

      - `tasks/` has one Markdown file for each task, and `projects/` one for each project.
      - Edit them in any editor. They travel with `git push` and `git pull`, and `git log` is their history.
      - Do not delete a task: set `status: abandoned`. Leave `id` and `uuid` as they are.
      - Numbers come from a counter outside your branches, on the ref `\(Counter.customRef)`
        (`\(Counter.branchRef)` if `config.yml` says `refs: branches`).
        `git log` of that ref shows which task got which number.

      """
    ),
  ]
}
