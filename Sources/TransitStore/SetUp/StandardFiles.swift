import TransitModel
import TransitSystem

/// The files that every tracker has besides its `config.yml`.
enum StandardFiles {
  private static let formatterSettings = [".prettierrc", ".markdownlint.yaml"]

  static let attributesPath = ".gitattributes"
  static let driverPatterns = [
    "\(Layout.tasks)/**/*.md", "\(Layout.projects)/*.md", "\(Layout.views)/*.md",
  ]

  static var paths: [String] { all.map(\.path) }

  static func missing(from folder: Folder) -> [FileWrite] {
    all.filter { !folder.contains($0.path) }.map {
      FileWrite(path: $0.path, bytes: Array($0.text.utf8), replacing: nil)
    }
  }

  /// What a tracker from an earlier release lacks.
  static func upgrades(for workspace: Workspace) throws -> [FileWrite] {
    try formatterSettings(neverGivenTo: workspace) + attributesWithDiffDriver(in: workspace.folder)
  }

  /// A `.gitattributes` that someone has changed is theirs, and stays.
  private static func attributesWithDiffDriver(in folder: Folder) throws -> [FileWrite] {
    guard let old = try unlessMissing({ try folder.read(attributesPath) }),
      case let lines = String(utf8: old).lines.map(\.trimmed).filter({ !$0.isEmpty }), lines.count >= 2,
      driverPatterns.map({ "\($0) merge=transit" }).starts(with: lines)
    else { return [] }
    return all.filter { $0.path == attributesPath }.map {
      FileWrite(path: $0.path, bytes: Array($0.text.utf8), replacing: old)
    }
  }

  /// The files that keep formatters off. Those that someone deleted stay deleted.
  private static func formatterSettings(neverGivenTo workspace: Workspace) throws -> [FileWrite] {
    try missing(from: workspace.folder).filter { file in
      try formatterSettings.contains(file.path) && workspace.isCommitted(Layout.config)
        && !workspace.isIgnored(file.path)
        && workspace.repository().lastCommit(touching: workspace.pathInRepository(file.path), options: [])
          == nil
    }
  }

  static let all = [
    (
      path: attributesPath,
      text: driverPatterns.map { "\($0) merge=transit diff=transit\n" }.joined()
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
