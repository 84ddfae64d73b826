import TransitBase
import TransitFormat
import TransitGit
import TransitSystem

/// Which versions of task files were made from which, on any branch.
///
/// A version is a blob, so this sees through squashes, rebases and cherry-picks, which give a version a new commit.
struct VersionGraph {
  /// A file coming to a path that had none.
  struct Arrival {
    let commit: ObjectID
    let authored: Timestamp
    let version: ObjectID
  }

  private struct Move {
    let oldPath: String
    let old: ObjectID
    let new: ObjectID
  }

  private var parents: [ObjectID: [ObjectID]] = [:]
  /// Only those made by an edit, not by a merge.
  private var children: [ObjectID: [ObjectID]] = [:]
  private(set) var firstCommitted: [ObjectID: Timestamp] = [:]
  /// The commits that made each version, or brought it again.
  private(set) var commits: [ObjectID: [ObjectID]] = [:]
  private var arrivals: [ExactPath: [Arrival]] = [:]

  /// - Parameters:
  ///   - paths: Files or folders, by their paths in the repository.
  ///   - tips: Commits to take in although no branch holds them.
  init(of paths: [String], andBehind tips: [ObjectID], in workspace: Workspace) throws {
    let repository = try workspace.repository()
    let history = try repository.commitsOnAnyBranch(touching: paths, andBehind: tips)
    for diff in try repository.diffs(of: history, touching: paths) {
      let moves = try Self.moves(in: diff, of: workspace)
      for move in moves { link([move.old], to: move.new, isMerge: diff.isMerge) }
      for file in diff.files {
        guard let new = file.new else { continue }
        let time = Timestamp(seconds: diff.authored)
        firstCommitted[new] = min(time, firstCommitted[new] ?? time)
        commits[new, default: []].append(diff.id)
        // What takes the place of a task that has moved out is a new file, and no version of that task.
        let old = file.old.compactMap { $0 }.filter { version in
          !moves.contains { $0.old == version && $0.oldPath.isIdentical(to: file.path) }
        }
        if old.isEmpty {
          arrivals[ExactPath(file.path), default: []].append(
            Arrival(commit: diff.id, authored: time, version: new))
        }
        link(old, to: new, isMerge: diff.isMerge)
      }
    }
  }

  func arrivals(at path: String) -> [Arrival] { arrivals[ExactPath(path)] ?? [] }

  /// The version itself, then all that it descends from, nearest first.
  func ancestry(of version: ObjectID) -> [ObjectID] { Self.reachable(from: version, by: parents) }

  func descendants(of version: ObjectID) -> [ObjectID] {
    Array(Self.reachable(from: version, by: children).dropFirst())
  }

  /// The versions that both descend from, less those that are only the past of another such.
  func newestCommonVersions(_ one: ObjectID, _ other: ObjectID) -> [ObjectID] {
    let common = ancestry(of: one).filter(Set(ancestry(of: other)).contains)
    let ancestries = Dictionary(uniqueKeysWithValues: common.map { ($0, Set(ancestry(of: $0))) })
    // An edit and its undoing make a loop, in which neither version is older than the other.
    return common.filter { version in
      !common.contains {
        ancestries[$0]?.contains(version) == true && ancestries[version]?.contains($0) != true
      }
    }
  }

  private mutating func link(_ old: [ObjectID], to new: ObjectID, isMerge: Bool) {
    parents[new, default: []] += old
    for version in old where !isMerge { children[version, default: []].append(new) }
  }

  /// A task that left one path and came to another in the same commit was moved.
  private static func moves(in diff: CommitDiff, of workspace: Workspace) throws -> [Move] {
    let added = diff.files.filter(\.isNew)
    guard !added.isEmpty, added.count < diff.files.count else { return [] }
    let versions = diff.files.flatMap(\.versions)
    var uuids: [ObjectID?: UUID] = [:]
    var contents: [ObjectID?: [UInt8]] = [:]
    for (version, bytes) in zip(versions, try workspace.read(blobs: versions)) {
      uuids[version.blob] = TaskFile.salvageUUID(from: bytes)
      contents[version.blob] = bytes
    }
    let newcomers = Dictionary(grouping: added) { uuids[$0.new] }
    return diff.files.flatMap { file in
      file.old.compactMap { old -> Move? in
        guard let old, let uuid = uuids[old], uuid != uuids[file.new] else { return nil }
        // A copy that is recorded gets a new UUID where it is. It is then more like that file than like another copy.
        let candidates = newcomers[uuid, default: []] + (file.new == nil ? [] : [file])
        let path = OriginSearch.renamedPath(
          of: contents[old] ?? [], among: candidates.map { ($0.path, contents[$0.new] ?? []) })
        let moved = newcomers[uuid]?.first { $0.path == path }?.new
        return moved.map { Move(oldPath: file.path, old: old, new: $0) }
      }
    }
  }

  private static func reachable(from start: ObjectID, by links: [ObjectID: [ObjectID]]) -> [ObjectID] {
    var found = [start]
    var seen: Set = [start]
    var next = 0
    while next < found.count {
      found += links[found[next], default: []].filter { seen.insert($0).inserted }
      next += 1
    }
    return found
  }
}
