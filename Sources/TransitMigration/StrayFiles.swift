import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSystem

/// Files beside the marker, which a merge, a rebase or a stash has left there.
///
/// Each becomes a commit on the version that it was made from, so that a merge sees only what its author changed.
final class StrayFiles {
  /// A file as some commit of the tracker first had it.
  private struct Version {
    let commit: ObjectID
    /// In the repository.
    let path: String
    let blob: ObjectID
  }

  private let code: CodeCheckout
  private let tip: ObjectID
  private let workspace: Workspace
  /// Oldest first.
  private lazy var versions = Result {
    try diffs(behind: tip, touching: Layout.folderName).reversed().flatMap { diff in
      diff.files.compactMap { file in file.new.map { Version(commit: diff.id, path: file.path, blob: $0) } }
    }
  }
  /// It reads every version of every task, and so is only for a file whose path the tracker never had.
  private lazy var versionsByUUID = Result {
    try Dictionary(grouping: versions.get().filter { Layout.kind(inRepository: $0.path) == .task }) {
      try uuid(in: $0.blob)
    }
  }

  /// - Parameter workspace: The tracker on its own branch.
  init(of code: CodeCheckout, besideTrackerAt tip: ObjectID, in workspace: Workspace) {
    self.code = code
    self.tip = tip
    self.workspace = workspace
  }

  private var repository: Repository { code.repository }

  /// One for each file that the tracker has not had yet.
  func commits(on branch: Repository.Branch) throws -> [ObjectID] {
    guard try FolderRole(of: code.folder, in: branch.tip, repository) == .marker else { return [] }
    let strays = try FolderRole.strayFiles(under: code.folder, in: branch.tip, repository)
    if strays.isEmpty { return [] }
    let known = try versions.get().keyed(by: \.blob)
    return try strays.filter { known[$0.entry.id] == nil }.compactMap { path, entry in
      let edits = try diffs(behind: branch.tip, touching: Path.join(code.folder, path))
      let lineage = Self.lineage(of: entry.id, in: edits)
      let first = lineage.last ?? entry.id
      let place = Path.join(Layout.folderName, path)
      let origin = try lineage.lazy.compactMap { known[$0] }.first ?? likelyOrigin(of: first, at: place)
      guard let lastEdit = edits.first, let parent = try (origin ?? versions.get().first)?.commit else {
        return nil
      }
      var files: [ExactPath: TreeEntry?] = [ExactPath(place): entry]
      // A file that has left its original in place will be taken for a copy.
      if let origin, try wasMoved(first, to: path, from: origin) {
        files.updateValue(nil, forKey: ExactPath(origin.path))
      }
      let tree = try repository.objects.writeTree(repository.objects.tree(of: parent), setting: files)
      return try repository.copy(lastEdit.id, withTree: tree, parents: [parent])
    }
  }

  /// A file's version, and those from which it was made, back to the one that came to an empty path.
  private static func lineage(of version: ObjectID, in edits: [CommitDiff]) -> [ObjectID] {
    edits.flatMap(\.files).reduce(into: [version]) { found, file in
      if file.new == found.last, let old = file.old.compactMap({ $0 }).first { found.append(old) }
    }
  }

  /// A rebase over the marker brings a whole file, and no commit says which version that began as. The last one before
  /// the marker may hold edits that it never saw, and would then seem to have taken back.
  private func likelyOrigin(of blob: ObjectID, at place: String) throws -> Version? {
    let wanted = try uuid(in: blob)
    var candidates = try versions.get().filter {
      try $0.path.isIdentical(to: place) && uuid(in: $0.blob) == wanted
    }
    if candidates.isEmpty, wanted != nil { candidates = try versionsByUUID.get()[wanted] ?? [] }
    return try candidates.map { try text(of: $0.blob) }.indexOfNearest(to: text(of: blob)).map {
      candidates[$0]
    }
  }

  private func wasMoved(_ blob: ObjectID, to path: String, from origin: Version) throws -> Bool {
    guard !origin.path.isIdentical(to: Path.join(Layout.folderName, path)), Layout.kind(of: path) == .task,
      try uuid(in: blob) != nil
    else { return false }
    return try VersionMerger(for: [path], between: [tip], in: workspace).areRelated(
      blob, origin.blob, at: path)
  }

  private func uuid(in blob: ObjectID) throws -> UUID? {
    TaskFile.salvageUUID(from: try repository.objects.blob(blob))
  }

  private func text(of blob: ObjectID) throws -> String {
    Inspection.text(of: try repository.objects.blob(blob))
  }

  /// Newest first.
  private func diffs(behind commit: ObjectID, touching path: String) throws -> [CommitDiff] {
    let commits = try repository.commits(
      ["--full-history", "--topo-order", commit.description], touching: [path])
    return try repository.diffs(of: commits, touching: [path])
  }
}
