import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// A commit, seen as two parts: the tracker's folder, and the code around it.
struct SplitCommit {
  /// The tracker's folder; nil where there is none.
  let folder: TreeEntry?
  /// The commit's tree without that folder.
  let code: ObjectID
  private let workspace: Workspace

  /// Nil stands for the nothing before a first commit.
  init(_ commit: ObjectID?, of workspace: Workspace) throws {
    let objects = try workspace.repository().objects
    let path = try workspace.folderInRepository()
    let tree = try commit.map(objects.tree)
    self.workspace = workspace
    folder = try tree.flatMap { try objects.entry(at: path, in: $0) }.flatMap { $0.isFolder ? $0 : nil }
    code = try objects.writeTree(tree, setting: [ExactPath(path): nil])
  }

  /// The tracker's files by their paths in its folder.
  func files() throws -> Listing {
    try folder.map { try workspace.repository().files(in: $0.id) } ?? [:]
  }

  /// What happened to each task between an older commit and this one.
  func taskChanges(since old: SplitCommit) throws -> [TaskChange] {
    if folder == old.folder { return [] }
    let before = try old.files()
    let after = try files()
    let projects = try workspace.snapshot().projects
    func tasks(in files: Listing, notIn others: Listing) throws -> [Task] {
      try files.filter { others[$0] != $1 && $1.isRegularFile && Layout.kind(of: $0.text) == .task }
        .compactMap {
          workspace.readable(task: try workspace.read(blob: $1.id, at: $0.text), projects: projects)?.task
        }
    }
    let previous = try tasks(in: before, notIn: after).keyed(by: \.uuid)
    return try tasks(in: after, notIn: before).filter { previous[$0.uuid] != $0 }.sorted {
      $0.summary.hasLowerNumber(than: $1.summary)
    }
    .map { TaskChange(before: previous[$0.uuid], after: $0) }
  }
}
