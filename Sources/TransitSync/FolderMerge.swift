import TransitCounter
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem
import TransitTracker

/// A value that gave way, and the task or file that it belonged to.
package struct SyncLoss {
  package let owner: String
  package let loss: MergeLoss
}

/// Merges two commits' tracker folders in the object store. Tasks are paired by UUID, never by path or likeness.
struct FolderMerge {
  private enum Identity: Hashable {
    case task(UUID)
    case path(ExactPath)
  }

  private struct Version: Equatable {
    var path: ExactPath
    var entry: TreeEntry
  }

  private let tracker: Tracker
  private let commits: (base: ObjectID?, ours: ObjectID, theirs: ObjectID)
  private(set) var losses: [SyncLoss] = []

  init(base: ObjectID?, ours: ObjectID, theirs: ObjectID, in tracker: Tracker) {
    (self.tracker, commits) = (tracker, (base, ours, theirs))
  }

  mutating func run() throws -> TreeEntry? {
    let snapshots = try [commits.base, commits.ours, commits.theirs].map { try Snapshot($0, of: tracker) }
    if snapshots[1].folder == snapshots[0].folder { return snapshots[2].folder }
    if [snapshots[0].folder, snapshots[1].folder].contains(snapshots[2].folder) {
      return snapshots[1].folder
    }
    let listings = try snapshots.map { try $0.files() }
    let touched = Set(listings.flatMap(\.keys)).filter { path in
      listings.contains { $0[path] != listings[0][path] }
    }
    let sides = try identify(touched.sorted(), in: listings)
    var changes = Dictionary(uniqueKeysWithValues: touched.map { ($0, TreeEntry?.none) })
    // What the remote has published is placed first, and so keeps its path.
    let identities =
      (sides[2].sorted { $0.value.path < $1.value.path } + sides[1].sorted { $0.value.path < $1.value.path })
      .map(\.key)
    for identity in identities.uniqued() {
      guard
        var version = try merge(
          identity, base: sides[0][identity], ours: sides[1][identity], theirs: sides[2][identity])
      else { continue }
      if case .some(.some) = changes[version.path] {
        guard case .task(let uuid) = identity else { throw conflict(at: version.path) }
        version.path = ExactPath(Layout.provisionalPath(uuidStart: uuid.short))
      }
      changes[version.path] = version.entry
    }
    return TreeEntry(
      try tracker.repository().objects.writeTree(snapshots[1].folder?.id, setting: changes),
      mode: TreeEntry.folderMode)
  }

  /// Each side's version of each thing that either side touched.
  private func identify(_ paths: [ExactPath], in listings: [Listing]) throws -> [[Identity: Version]] {
    var sides = listings.map { _ in [Identity: Version]() }
    let uuids = try paths.map { path in
      try listings.map { try $0[path].flatMap { try uuid(of: $0, at: path.text) } }
    }
    // A UUID that one side has twice, after a copy, cannot say which file is which.
    let repeated = Set(
      listings.indices.flatMap { side in
        Dictionary(grouping: uuids.compactMap { $0[side] }) { $0 }.filter { $1.count > 1 }.keys
      })
    for (path, found) in zip(paths, uuids) {
      for (side, listing) in listings.enumerated() {
        guard let entry = listing[path] else { continue }
        // A note has no UUID yet. If both sides started from it, it is the task that one of them made of it.
        let uuid = found[side] ?? (listings[0][path] == nil ? nil : found.compactMap { $0 }.first)
        sides[side][uuid.flatMap { repeated.contains($0) ? nil : .task($0) } ?? .path(path)] = Version(
          path: path, entry: entry)
      }
    }
    return sides
  }

  private func uuid(of entry: TreeEntry, at path: String) throws -> UUID? {
    guard entry.isRegularFile, Layout.kind(of: path) == .task else { return nil }
    let bytes = try tracker.read(blob: entry.id, at: path)
    return tracker.readable(task: bytes, projects: nil)?.task.uuid
      ?? TaskFile.salvageIdentity(from: bytes).uuids.first
  }

  private mutating func merge(_ identity: Identity, base: Version?, ours: Version?, theirs: Version?) throws
    -> Version?
  {
    if ours == base || ours == theirs { return theirs }
    if theirs == base { return ours }
    // An edit beats a deletion.
    guard let ours, let theirs else { return ours ?? theirs }
    let path = theirs.path == base?.path ? ours.path : theirs.path
    if ours.entry == base?.entry || ours.entry == theirs.entry {
      return Version(path: path, entry: theirs.entry)
    }
    if theirs.entry == base?.entry { return Version(path: path, entry: ours.entry) }
    guard ours.entry.isRegularFile, theirs.entry.isRegularFile else { throw conflict(at: path) }
    let merge = FileMerge(
      base: try base.map { try tracker.read(blob: $0.entry.id, at: $0.path.text) },
      ours: try side(ours, of: commits.ours),
      theirs: try side(theirs, of: commits.theirs), zone: tracker.surroundings.zone)
    var outcome = merge.outcome(as: Layout.kind(of: path.text))
    if case .merged(_, let lost) = outcome, case .task(let uuid) = identity,
      lost.contains(where: { $0.field == "id" })
    {
      outcome = merge.outcome(as: .task, ledgerNumber: try tracker.counter().ledger()[uuid]?.number)
    }
    guard case .merged(let bytes, let lost) = outcome else { throw conflict(at: path) }
    let owner =
      Layout.kind(of: path.text) == .project
      ? "Project " + Layout.stem(of: path.text) : tracker.readable(task: bytes, projects: nil)?.task.handle
    losses += lost.map { SyncLoss(owner: owner ?? path.text, loss: $0) }
    return Version(
      path: path, entry: TreeEntry(try tracker.write(blob: bytes, at: path.text), mode: theirs.entry.mode))
  }

  private func side(_ version: Version, of commit: ObjectID) throws -> MergeSide<[UInt8]> {
    let last = try tracker.repository().lastCommit(
      touching: tracker.pathInRepository(version.path.text), options: [commit.description])
    return MergeSide(
      try tracker.read(blob: version.entry.id, at: version.path.text),
      committed: last.map { Timestamp(seconds: $0.authored) })
  }

  private func conflict(at path: ExactPath) -> TransitError {
    TransitError(
      .syncBlocked,
      "Both sides changed \(tracker.display(path.text)), and it cannot be merged by field. Nothing was merged.",
      remedy: "Run git pull, settle that file, then transit sync.")
  }
}
