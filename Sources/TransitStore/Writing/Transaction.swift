import TransitBase
import TransitGit
import TransitModel
import TransitSystem

/// New bytes for a file in the tracker.
struct FileWrite {
  let path: String
  let bytes: [UInt8]
  /// What the file held when it was read; nil for a new one.
  let replacing: [UInt8]?
}

/// The one way in which a tracker's files change: lock, read again, apply, validate, splice, save, commit.
///
/// It never uses the network, so its lock is never held while a remote is slow. Some writes are not its own: sync and
/// migration borrow the lock to update the files, and starting a tracker writes the `config.yml` that any of them needs.
package final class Transaction {
  package enum CommitPolicy: Sendable {
    case never
    /// As the setting `commit` says.
    case asConfigured
    case always
  }

  struct Options {
    let commitPolicy: CommitPolicy
    /// Aborting a merge or the like erases changes to tracked files, so only those to new files are safe then.
    let runsDuringGitOperation: Bool
    /// What the counter gave after `NumbersNeeded`; nil before that.
    var numbers: [UUID: TaskNumber]?
  }

  package struct Changes {
    package internal(set) var commits: [ObjectID] = []
    /// The existing tasks that were written, as they were left.
    package fileprivate(set) var tasks: [TaskSummary] = []
  }

  private static let attempts = 10

  let workspace: Workspace
  let options: Options
  /// Can be lent to a helper.
  package let lock: FileLock
  var changes = Changes()
  /// For the index of links: the files that were written or committed, and the commits.
  var touched: (paths: [String], commits: [Repository.NewCommit]) = ([], [])
  let inventory: Inventory?
  private lazy var reading = Result {
    let snapshot = try workspace.snapshot()
    snapshot.inventory = inventory
    return snapshot
  }

  /// The tracker under the lock. It is read on first use, and does not follow this transaction's writes after that.
  package var snapshot: Snapshot {
    get throws { try reading.get() }
  }

  /// Runs `body` as this work tree's only writer. If an editor saves a file under it, `body` runs again.
  ///
  /// Ctrl-C stops it only before any file is replaced, or once it has ended.
  ///
  /// - Parameter changes: Takes what has changed, even if `body` goes on to fail.
  static func run<Value>(
    in workspace: Workspace, options: Options, noting changes: inout Changes,
    _ body: (Transaction) throws -> Value
  ) throws -> Value {
    try workspace.stateFolder().holdingLock("tracker.lock") { lock in
      try workspace.preparation.get()
      let paths = try workspace.repository().takeBackUnfinishedUpdate()
      if !paths.isEmpty {
        workspace.warn(
          "A sync that failed had left \(paths.listedBriefly) half updated. Transit has undone that partial update."
        )
      }
      for _ in 0..<attempts {
        if !options.runsDuringGitOperation { try workspace.requireNoGitOperation() }
        let transaction = Transaction(in: workspace, options: options, lock: lock)
        defer {
          changes.commits += transaction.changes.commits
          changes.tasks += transaction.changes.tasks
          transaction.inventory?.save()
          LinkIndex.note(transaction.touched.paths, and: transaction.touched.commits, in: workspace)
        }
        do {
          return try Interruptions.held { try body(transaction) }
        } catch is FileChangedMeanwhile {
          continue
        }
      }
      throw TransitError(
        .repositoryBusy, "Another program keeps rewriting the file.",
        remedy: "Try again when it has finished.")
    }
  }

  private init(in workspace: Workspace, options: Options, lock: FileLock) {
    self.workspace = workspace
    self.options = options
    self.lock = lock
    inventory = Inventory(of: workspace)
  }

  func save(_ tasks: [OpenTask], along others: [FileWrite] = []) throws {
    let writes = tasks.filter { $0.file.bytes != $0.onDisk }.map {
      FileWrite(path: $0.path, bytes: $0.file.bytes, replacing: $0.onDisk)
    }
    try workspace.requireClosed(tasks.flatMap(\.absorbed))
    try save(others + writes)
    for task in tasks {
      if task.isAdopted { try FormerNames(workspace: workspace).note(task.path, of: task.file.task.uuid) }
      for path in task.absorbed {
        try remove(path)
        workspace.warn(
          "\(workspace.display(path)) was another version of \(task.file.task.handle), and has been merged into it."
        )
      }
    }
    changes.tasks += tasks.map(\.file.task.summary)
  }

  func remove(_ path: String) throws {
    try workspace.requireClosed([path])
    try workspace.folder.remove(path)
  }

  /// Writes every file in full before replacing any, so that a full disk changes none.
  ///
  /// - Parameter restoringDeleted: For files whose paths say what they hold.
  func save(_ writes: [FileWrite], restoringDeleted: Bool = false) throws {
    try workspace.requireClosed(writes.map(\.path))
    if !restoringDeleted,
      let path = try committed(
        among: writes.filter { $0.replacing == nil && !workspace.folder.contains($0.path) }.map(\.path))
    {
      throw TransitError(
        .invalidInput, "\(workspace.display(path)) is committed but missing, and this would replace it.",
        remedy: "Restore it: \(workspace.commandToRestore(path))")
    }
    let pending = try workspace.folder.prepare(writes.map { ($0.path, $0.bytes) }) {
      workspace.environment.reportProgress("Writing files", $0, writes.count)
    }
    for write in writes where try unlessMissing({ try workspace.folder.read(write.path) }) != write.replacing
    {
      throw FileChangedMeanwhile()
    }
    touched.paths += writes.map(\.path)
    for file in pending { try file.publish() }
  }

  private func committed(among paths: [String]) throws -> String? {
    guard paths.count > Repository.fewPaths, let head = try workspace.repository().objects.resolve("HEAD")
    else {
      return try paths.first(where: workspace.isCommitted)
    }
    let files = try workspace.repository().files(in: head, under: workspace.folderInRepository())
    return try paths.first { try files[ExactPath(workspace.pathInRepository($0))] != nil }
  }

}

private struct FileChangedMeanwhile: Error {}
