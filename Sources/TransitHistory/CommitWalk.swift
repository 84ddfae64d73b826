import TransitBase
import TransitGit
import TransitStore
import TransitSystem

/// Goes back through the current branch in growing batches, so that a caller who stops early pays for no more.
struct CommitWalk {
  private static let firstListing = 512
  /// Long enough to make starting git cheap, and short enough to keep a progress bar moving.
  private static let batchMilliseconds = 400

  private let workspace: Workspace
  /// The tracker's folder, and any that it was moved from.
  private var homes: [String]
  private let revisions: [String]
  private let boundary: Set<ObjectID>
  /// Nil for every task's file.
  private let paths: Set<String>?
  /// Whether it has to do without the index, which is too far behind.
  private(set) var lacksIndex = false
  private var pending: ArraySlice<ObjectID> = []
  private var isListedWhole = false
  private var seen: Set<ObjectID> = []
  private var lastBatch = (count: 8, start: Clock.uptime)
  /// Whether it has met the end of a shallow clone, where every file would look new.
  private(set) var isCut = false

  /// - Parameter paths: The only files that matter, by their paths in the repository.
  init(in workspace: Workspace, touching paths: Set<String>? = nil, since: Timestamp?) throws {
    let repository = try workspace.repository()
    let folder = try workspace.pathInRepository(Layout.tasks)
    self.workspace = workspace
    self.paths = paths
    boundary = try repository.shallowBoundary()
    homes = [try workspace.folderInRepository()]
    let oldest = max(0, since?.seconds ?? 0)
    revisions = ["--date-order", "HEAD"] + (since == nil ? [] : ["--max-age=\(oldest)"])
    if let paths {
      // The task may come from before its tracker was moved.
      guard paths.allSatisfy({ Path.relative($0, to: folder) != nil }),
        var index = try CommitIndex(of: workspace)
      else { return }
      let indexed = try index.commits(touching: paths, since: oldest)
      pending = indexed?[...] ?? []
      isListedWhole = indexed != nil
      lacksIndex = indexed == nil
    } else if let horizon = try repository.commitTime(skipping: Self.firstListing) {
      // To put children before parents, git reads the whole history, unless it is given a time to stop at.
      pending = try repository.commits(
        revisions + ["--max-count=\(Self.firstListing)", "--max-age=\(max(horizon, oldest))"])[...]
    }
  }

  /// Nil at the end.
  mutating func next() throws -> [CommitDiff]? {
    let repository = try workspace.repository()
    if pending.isEmpty, !isListedWhole {
      pending = try repository.commits(revisions).filter { !seen.contains($0) }[...]
      isListedWhole = true
    }
    if pending.isEmpty { return nil }
    let batch = takeBatch()
    isCut = isCut || batch.contains(where: boundary.contains)
    let commits = batch.filter { !boundary.contains($0) }
    guard let paths else { return try wholeDiffs(of: commits) }
    // Matching many paths costs more than taking their whole folders.
    let scope = paths.count <= Repository.fewPaths ? paths : Set(paths.map(Path.parent))
    return try repository.diffs(of: commits, touching: scope.sorted()).map { diff in
      var narrowed = diff
      narrowed.files.removeAll { !paths.contains($0.path) }
      return narrowed
    }
  }

  /// Follows the tracker to where it was before a commit that brought its `config.yml`.
  private mutating func wholeDiffs(of commits: [ObjectID]) throws -> [CommitDiff] {
    let repository = try workspace.repository()
    let configs = homes.map { Path.join($0, Layout.config) }
    let diffs = try repository.diffs(
      of: commits, touching: configs + homes.map { Path.join($0, Layout.tasks) })
    let arrivals = diffs.filter { $0.adds(anyOf: configs) }.map(\.id)
    let former = try repository.diffs(of: arrivals, touching: [], options: ["--diff-filter=D"]).flatMap(
      \.files
    ).map(\.path)
      .filter {
        Path.components(of: $0).suffix(2) == [Layout.folderName, Layout.config] && !configs.contains($0)
      }
    homes += former.map(Path.parent)
    return former.isEmpty ? diffs : try wholeDiffs(of: commits)
  }

  private mutating func takeBatch() -> ArraySlice<ObjectID> {
    if isListedWhole {
      workspace.environment.reportProgress("Reading history", seen.count, seen.count + pending.count)
    }
    let fitting = lastBatch.count * Self.batchMilliseconds / max(1, Clock.uptime - lastBatch.start)
    let batch = pending.prefix(max(64, min(fitting, lastBatch.count * 8)))
    pending = pending.dropFirst(batch.count)
    lastBatch = (batch.count, Clock.uptime)
    seen.formUnion(batch)
    return batch
  }
}
