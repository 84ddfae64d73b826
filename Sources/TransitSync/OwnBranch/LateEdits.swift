import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSystem

/// Changes to a tracker that are where it used to be: on branches of the code, or on a branch that it has left.
package struct LateEdits {
  /// What one branch has that the tracker lacks.
  package struct OnBranch {
    package let branch: String
    /// By their paths in the tracker.
    package let changed: [String]
    package let deleted: [String]
  }

  /// A line of history, and the path at which its commits have the tracker.
  package struct History {
    let tip: ObjectID
    let folder: String

    package init(behind tip: ObjectID, folder: String) {
      self.tip = tip
      self.folder = folder
    }
  }

  private struct Change {
    let commit: ObjectID
    let authored: Int
    let path: String
    let old: ObjectID?
    let new: ObjectID?

    /// It survives the copying of the commit, and tells a return to an earlier text from that text's first coming.
    var mark: String { "\(authored) \(new?.description ?? path)" }
  }

  private let repository: Repository
  /// Where the branches have the tracker.
  private let folder: String

  package init(under folder: String, in repository: Repository) {
    self.folder = folder
    self.repository = repository
  }

  /// It only reads, and needs no network.
  ///
  /// - Parameter examined: Commits behind which nothing is late.
  package func find(on branches: [Repository.Branch], lackingFrom tracker: History, examined: [ObjectID] = [])
    throws -> [OnBranch]
  {
    let tips = branches.map(\.tip).uniqued().without(examined)
    if tips.isEmpty { return [] }
    let revisions = tips.map(\.description) + (examined + [tracker.tip]).map { "^\($0)" }
    let candidates = try changes(in: ["--no-merges"] + revisions, under: folder)
    if candidates.isEmpty { return [] }
    let held = try changes(in: [tracker.tip.description], under: tracker.folder)
    let marks = Set(held.map(\.mark))
    let blobs = Set(held.compactMap(\.new))
    let late = try candidates.filter {
      try !marks.contains($0.mark) && isLate($0, besides: blobs, among: candidates)
    }
    return try standing(late, on: branches)
  }

  private func changes(in revisions: [String], under folder: String) throws -> [Change] {
    let commits = try repository.commits(["--full-history"] + revisions, touching: [folder])
    return try repository.diffs(of: commits, touching: [folder]).flatMap { diff in
      diff.files.compactMap { file in
        Path.relative(file.path, to: folder).map {
          Change(commit: diff.id, authored: diff.authored, path: $0, old: file.old[0], new: file.new)
        }
      }
    }
  }

  private func isLate(_ change: Change, besides heldBlobs: Set<ObjectID>, among all: [Change]) throws -> Bool
  {
    let isHeld = change.new.map(heldBlobs.contains) ?? false
    // A move back to the tree adds files that the tracker has, and puts its config.yml in the marker's place.
    if isHeld, change.old == nil || FolderRole.belongsToMarker(change.path) { return false }
    switch try FolderRole(of: folder, in: change.commit, repository) {
    case .tracker:
      return try change.new != nil || (Layout.kind(of: change.path) == .task && !wasMoved(change, among: all))
    case .marker: return change.new != nil && !isHeld && !FolderRole.belongsToMarker(change.path)
    case nil: return false
    }
  }

  private func wasMoved(_ deletion: Change, among all: [Change]) throws -> Bool {
    func uuid(in blob: ObjectID?) throws -> UUID? {
      try blob.flatMap { TaskFile.salvageUUID(from: try repository.objects.blob($0)) }
    }
    let lost = try uuid(in: deletion.old)
    return try all.contains { try $0.commit == deletion.commit && $0.new != nil && uuid(in: $0.new) == lost }
  }

  /// Those of the changes that a branch has, and has not replaced since.
  private func standing(_ changes: [Change], on branches: [Repository.Branch]) throws -> [OnBranch] {
    if changes.isEmpty { return [] }
    // A branch and its copy on the remote are named once.
    let first = branches.keyed(by: \.tip)
    return try branches.filter { first[$0.tip]?.name == $0.name }.compactMap { branch in
      let own = Set(try repository.commits(["--full-history", branch.tip.description], touching: [folder]))
      let candidates = changes.filter { own.contains($0.commit) }
      if candidates.isEmpty { return nil }
      let files = try repository.files(in: branch.tip, under: folder)
      let hasMarker = try FolderRole(of: folder, in: branch.tip, repository) == .marker
      // Where a branch has merged the marker since, that has taken the file away, and the edit is only in its history.
      let standing = try candidates.filter { change in
        let present = files[ExactPath(Path.join(folder, change.path))]?.id
        return try present == change.new
          || (hasMarker && FolderRole(of: folder, in: change.commit, repository) == .tracker)
      }
      if standing.isEmpty { return nil }
      return OnBranch(
        branch: branch.name, changed: PathSet(standing.filter { $0.new != nil }.map(\.path)).sorted(),
        deleted: PathSet(standing.filter { $0.new == nil }.map(\.path)).sorted())
    }
  }
}
