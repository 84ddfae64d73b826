import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSystem

/// A value that gave way, and the task or file that it belonged to.
package struct SyncLoss {
  package let owner: String
  package let loss: MergeLoss
}

/// Merges the tracker's folder of three commits in the object store, and proves that the result kept everything.
struct FolderMerge {
  private struct Version: Equatable {
    var path: ExactPath
    var entry: TreeEntry
  }

  private let workspace: Workspace
  private let commits: Sides<ObjectID?>
  private let blobs: TaskBlobs
  private var displacements: [ExactPath: ExactPath] = [:]
  private(set) var losses: [SyncLoss] = []

  /// - Parameter commits: Theirs is the published side, whose files keep their paths.
  init(_ commits: Sides<ObjectID?>, in workspace: Workspace) {
    self.workspace = workspace
    self.commits = commits
    blobs = TaskBlobs(of: workspace)
  }

  /// Returns the merged folder.
  mutating func run() throws -> TreeEntry? {
    let snapshots = try commits.map { try SplitCommit($0, of: workspace) }
    let folders = snapshots.map(\.folder)
    if folders.ours == folders.base { return folders.theirs }
    if folders.theirs == folders.base || folders.theirs == folders.ours { return folders.ours }
    let listings = try snapshots.map { try $0.files() }
    let unchanged = listings.base.filter { listings.ours[$0] == $1 && listings.theirs[$0] == $1 }
    let changed = listings.map { $0.filter { unchanged[$0.key] == nil } }
    let merger = VersionMerger(
      for: Set(changed.all.flatMap(\.keys)).map(\.text), between: commits.all.compactMap { $0 }, in: workspace
    )
    let files = try merge(changed, besides: unchanged, using: merger)
    try requireNoFileInPlaceOfAFolder(in: files)
    var edits = changed.ours.mapValues { _ in TreeEntry?.none }
    for (path, entry) in files where unchanged[path] == nil { edits[path] = entry }
    let tree = try workspace.repository().objects.writeTree(folders.ours?.id, setting: edits)
    let proof = MergeProof(
      sides: listings, result: try workspace.repository().files(in: tree), blobs: blobs,
      inferredBases: merger.inferredBases.compactMap(blobs.task), displacements: displacements)
    if let omission = try proof.firstOmission() {
      throw TransitError(
        .syncBlocked,
        "The merge would have lost \(omission.what) \(workspace.display(omission.path.text)). Nothing was merged.",
        remedy: "Merge with \(workspace.gitCommand) pull instead, and check that file.")
    }
    return TreeEntry(tree, mode: TreeEntry.folderMode)
  }

  private mutating func merge(
    _ changed: Sides<Listing>, besides unchanged: Listing, using merger: VersionMerger
  ) throws -> Listing {
    let paths = try FilePairing(changed: changed, unchanged: unchanged, blobs: blobs, merger: merger).paths()
    var files = unchanged
    var displaced: [Version] = []
    for identity in [paths.theirs, paths.ours].flatMap({ $0.sorted { $0.value < $1.value }.map(\.key) })
      .uniqued()
    {
      let versions = paths.combined(with: changed) { paths, files in
        paths[identity].flatMap { path in files[path].map { Version(path: path, entry: $0) } }
      }
      for version in try merge(versions, using: merger) {
        if files[version.path] == nil {
          files[version.path] = version.entry
        } else {
          displaced.append(version)
        }
      }
    }
    let holderCounts = try displaced.isEmpty ? [:] : blobs.uuids(in: files).values.counts
    for version in displaced {
      guard Layout.kind(of: version.path.text) == .task else { throw conflict(at: version.path) }
      let moved = try merger.displacing(
        version.entry.id, from: version.path.text, isShared: { holderCounts[$0] != nil },
        isTaken: { files[ExactPath($0)] != nil })
      files[ExactPath(moved.path)] = TreeEntry(
        try workspace.write(blob: moved.bytes, at: moved.path), mode: version.entry.mode)
      displacements[version.path] = ExactPath(moved.path)
    }
    return files
  }

  /// No version if it was deleted, and two if the sides turn out to be different tasks.
  private mutating func merge(_ versions: Sides<Version?>, using merger: VersionMerger) throws -> [Version] {
    let base = versions.base
    if versions.ours == base || versions.ours == versions.theirs {
      return [versions.theirs].compactMap { $0 }
    }
    if versions.theirs == base { return [versions.ours].compactMap { $0 } }
    // An edit beats a deletion.
    guard let ours = versions.ours, let theirs = versions.theirs else {
      return [versions.ours ?? versions.theirs].compactMap { $0 }
    }
    let path = theirs.path == base?.path ? ours.path : theirs.path
    if ours.entry == base?.entry || ours.entry == theirs.entry {
      return [Version(path: path, entry: theirs.entry)]
    }
    if theirs.entry == base?.entry { return [Version(path: path, entry: ours.entry)] }
    guard ours.entry.isRegularFile, theirs.entry.isRegularFile else { throw conflict(at: path) }
    // A cherry-pick can bring a copy without its original, and each side then has one file with the UUID.
    if base == nil, ours.path != theirs.path,
      try !merger.areRelated(ours.entry.id, theirs.entry.id, at: path.text)
    {
      return [theirs, ours]
    }
    let baseBlob = base?.entry.isRegularFile == true ? base?.entry.id : nil
    switch try merger.merge(
      .init(base: baseBlob, ours: ours.entry.id, theirs: theirs.entry.id), at: path.text)
    {
    case .conflict: throw conflict(at: path)
    case .differentTasks: return [theirs, ours]
    case .merged(let bytes, let lost):
      let isProject = Layout.kind(of: path.text) == .project
      let owner = isProject ? "Project " + Layout.stem(of: path.text) : blobs.task(in: bytes)?.handle
      losses += lost.map { SyncLoss(owner: owner ?? path.text, loss: $0) }
      let mode = theirs.entry.mode == base?.entry.mode ? ours.entry.mode : theirs.entry.mode
      return [
        Version(path: path, entry: TreeEntry(try workspace.write(blob: bytes, at: path.text), mode: mode))
      ]
    }
  }

  private func requireNoFileInPlaceOfAFolder(in files: Listing) throws {
    guard let path = files.keys.flatMap(\.folders).first(where: { files[$0] != nil }) else { return }
    throw TransitError(
      .syncBlocked,
      "\(workspace.display(path.text)) is a file on one side and a folder on the other. Nothing was merged.",
      remedy: "Rename yours with \(workspace.gitCommand) mv, commit that, and run \(.sync) again.")
  }

  private func conflict(at path: ExactPath) -> TransitError {
    TransitError(
      .syncBlocked,
      "Both sides changed \(workspace.display(path.text)), and it cannot be merged field by field. Nothing was merged.",
      remedy:
        "Run \(workspace.gitCommand) pull --no-rebase, resolve the conflict in that file, then \(.sync). If these are two different files, first rename yours and update the links to it."
    )
  }
}
