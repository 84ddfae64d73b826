import Synchronization
import TransitBase
import TransitStore
import TransitSystem

/// Keeps one reading of a tracker for the calls of a server, until a file changes or HEAD moves. Calls take turns.
///
/// The system notes a change before the save that made it has ended, so no call gets an old answer. Where the folders cannot be
/// watched, each call reads anew.
package final class SnapshotKeeper: @unchecked Sendable {
  private struct Reading {
    let snapshot: Snapshot
    let gitMark: String
    /// The snapshot goes on reporting to the call that made it, so later calls get their warnings from here.
    let warnings: WarningList
    /// How many of those came from reading the files, and so are for every call.
    let fileWarningCount: Int
    /// Nil where they cannot be watched. No watch tells of a folder that is replaced, or of the claims' first one.
    let watchedFolders: [FileStamp?]?
    let started: Int
  }

  /// The user's git settings, and files on a network's disk, can change unseen.
  private static let lifetimeMilliseconds = 10_000

  /// Guards `reading`, which is not `Sendable`.
  private let lock = Mutex(())
  private var reading: Reading?
  private let watcher = FolderWatcher()

  package init() {}

  func read<Value>(in call: Call, _ body: (Snapshot) throws -> Value) throws -> Value {
    var result: Result<Value, any Error>?
    lock.withLock { _ in
      result = Result {
        let current = try currentReading(for: call)
        current.warnings.keep(first: current.fileWarningCount)
        defer { current.warnings.all.forEach(call.environment.warn) }
        return try body(current.snapshot)
      }
    }
    guard let result else { preconditionFailure("The lock's body has run") }
    return try result.get()
  }

  private func currentReading(for call: Call) throws -> Reading {
    let workspace = try call.workspace()
    let folders = try workspace.foldersToWatch()
    let stamps = folders.map { $0.stamp(of: ".") }
    var hasChanged = false
    while try watcher.waitForChange(within: 0) { hasChanged = true }
    if let reading, !hasChanged, reading.watchedFolders == stamps,
      try isFresh(reading, in: workspace)
    {
      return reading
    }
    reading = nil
    let isWatched = Result { try folders.allSatisfy(watcher.watch) }.success ?? false
    let gitMark = try workspace.gitMark()
    let snapshot = try workspace.snapshot()
    snapshot.keepsContents = true
    try snapshot.readAllTasks()
    let fresh = Reading(
      snapshot: snapshot, gitMark: gitMark, warnings: call.warnings,
      fileWarningCount: call.warnings.all.count,
      watchedFolders: isWatched ? stamps : nil, started: Clock.uptime)
    reading = fresh
    return fresh
  }

  private func isFresh(_ reading: Reading, in workspace: Workspace) throws -> Bool {
    try Clock.uptime - reading.started < Self.lifetimeMilliseconds
      && reading.snapshot.workspace.site == workspace.site
      && reading.gitMark == workspace.gitMark()
  }
}
