import TransitBase
import TransitGit
import TransitSystem

/// The branch's commits in order, and which task files each changed, so that a task's history needs a look at only its own.
///
/// Like the task cache, it is only ever a short cut.
package struct CommitIndex {
  /// Paths are hashed, and the rare collision costs only a needless look.
  private struct Row {
    let commit: Repository.DatedCommit
    var paths: [UInt64] = []
  }

  private enum State { case current, worthSaving, tooFarBehind }

  /// Looking at a few new commits each time costs less than rewriting the file after each.
  private static let fewestToSave = 32
  /// Indexing takes about three times as long as following one file, so nobody is kept waiting for more than this.
  private static let mostToWaitFor = 2000

  private let workspace: Workspace
  private let cache: TaskCache
  private let name: String
  /// The rows, packed, the newest first. Unpacking all would cost more than the rest of a search.
  private var bytes: [UInt8]

  /// Nil where there is no cache, and where the past can change: in a shallow clone, or under grafts.
  package init?(of workspace: Workspace) throws {
    guard let cache = workspace.cache, try workspace.repository().hasFixedHistory() else { return nil }
    self.workspace = workspace
    self.cache = cache
    name = "history-" + UUID.derived(from: try workspace.folderInRepository()).description
    bytes = cache.read(name) ?? []
  }

  /// Reads however many commits are new. One process does that at a time.
  package static func complete(in workspace: Workspace) throws {
    try workspace.cache?.folder.withLockUnlessQueued("history.lock") {
      guard var index = try CommitIndex(of: workspace), try index.catchUp(reading: .max) == .worthSaving
      else { return }
      try index.save()
    }
  }

  /// In the order of `git log --date-order`. Nil if too many commits are new.
  package mutating func commits(touching paths: Set<String>, since oldest: Int) throws -> [ObjectID]? {
    switch try catchUp(reading: Self.mostToWaitFor) {
    case .tooFarBehind: return nil
    case .worthSaving: _ = Result { try save() }
    case .current: break
    }
    let wanted = Set(paths.map(Self.hash))
    return rows(touching: wanted).map(\.commit).filter { $0.time >= oldest }.map(\.id)
  }

  private mutating func catchUp(reading limit: Int) throws -> State {
    let repository = try workspace.repository()
    let tip = rows(atMost: 1).first?.commit
    if let tip, let ahead = try repository.commits(straightAheadOf: tip) {
      guard ahead.count <= limit else { return .tooFarBehind }
      bytes = Self.packed(try read(ahead)) + bytes
      return ahead.count >= Self.fewestToSave ? .worthSaving : .current
    }
    // A switch or a merge has changed the order. What each commit did still holds.
    let all = try repository.datedCommits(["HEAD"])
    var known = rows().keyed(by: \.commit.id)
    let new = all.filter { known[$0.id] == nil }
    guard new.count <= limit else { return .tooFarBehind }
    for row in try read(new) { known[row.commit.id] = row }
    bytes = Self.packed(all.compactMap { known[$0.id] })
    // A look at an old commit must not cost the rows of the newer ones.
    let losesMany = known.count - all.count > Self.mostToWaitFor && new.count < Self.fewestToSave
    return all.count >= Self.fewestToSave && !losesMany ? .worthSaving : .current
  }

  private func read(_ commits: [Repository.DatedCommit]) throws -> [Row] {
    let tasksFolder = try workspace.pathInRepository(Layout.tasks)
    let diffs = try workspace.repository().diffs(of: commits.map(\.id), touching: [tasksFolder]).keyed(
      by: \.id)
    return commits.map { Row(commit: $0, paths: diffs[$0.id]?.files.map { Self.hash($0.path) } ?? []) }
  }

  private func save() throws { try cache.write(bytes, as: name) }

  /// - Parameter wanted: Nil for all rows.
  private func rows(touching wanted: Set<UInt64>? = nil, atMost limit: Int = .max) -> [Row] {
    bytes.withUnsafeBytes { raw in
      var unpacker = Unpacker(raw)
      var rows: [Row] = []
      while rows.count < limit, let time = unpacker.take(Int.self), let id = unpacker.takeRun(),
        let paths = unpacker.takeRun()
      {
        let hashes = stride(from: 0, to: paths.count, by: MemoryLayout<UInt64>.size).lazy.map {
          paths.loadUnaligned(fromByteOffset: $0, as: UInt64.self)
        }
        if let wanted, !hashes.contains(where: wanted.contains) { continue }
        let commit = Repository.DatedCommit(id: ObjectID(String(utf8: id)), time: time)
        rows.append(Row(commit: commit, paths: Array(hashes)))
      }
      return rows
    }
  }

  private static func packed(_ rows: [Row]) -> [UInt8] {
    var packer = Packer()
    for row in rows {
      packer.put(row.commit.time)
      packer.put(text: row.commit.id.description)
      row.paths.withUnsafeBytes { packer.put(run: $0) }
    }
    return packer.bytes
  }

  private static func hash(_ path: String) -> UInt64 { UUID.derived(from: path).high }
}
