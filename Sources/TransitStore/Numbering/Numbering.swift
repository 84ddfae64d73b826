import TransitBase
import TransitFormat
import TransitGit
import TransitModel

/// A task that got a number, or whose reference to one was corrected, and where its file now is.
package struct Numbered {
  package let change: TaskChange
  let path: String
}

/// Numbers the provisional tasks, oldest first, and renumbers those that lost a shared number.
///
/// The counter is asked between two transactions. Files that were committed before are committed again.
package struct Numbering {
  /// Why numbers are being given, which decides to whom and how.
  package enum Occasion {
    /// `add` has just written this task. The counter's tip is from before that.
    case adding(UUID, counterTip: ObjectID?)
    /// Hand edits are being recorded, and the caller commits the result. Nil means all tasks.
    case recording(Set<UUID>?)
    /// Tasks may be waiting: one was just made of a hand-written file, or sync was just turned on.
    case catchingUp
    /// `sync` has fetched from this remote.
    case syncing(Remote)
  }

  private let occasion: Occasion
  private let writer: Writer

  package init(_ occasion: Occasion, with writer: Writer) {
    self.occasion = occasion
    self.writer = writer
  }

  private var workspace: Workspace { writer.workspace }

  /// The caller's own work is safe on disk, so a failure is one line of warning.
  package func runOrWarn() -> [Numbered] {
    do {
      return try workspace.allocating(run)
    } catch {
      Self.warn(ofFailure: error, in: workspace)
      return []
    }
  }

  static func warn(ofFailure error: any Error, in workspace: Workspace) {
    let refusal = TransitError(error)
    var remedy = refusal.remedy
    if (error as? Remote.Failure)?.kind == .refused, workspace.config.refs == .custom {
      remedy =
        "If the host allows only branches, add 'refs: branches' to \(workspace.display(Layout.config))."
    } else if refusal.code == .remoteUnreachable, (error as? Remote.Failure)?.lacksSSHAgent != true {
      remedy = "The task gets its number at the next add or sync that reaches the remote."
    }
    workspace.warn("No number yet. \(refusal.cause) \(remedy)")
  }

  private func run() throws -> [Numbered] {
    let (snapshot, scan) = try writer.transact(evenDuringGitOperation: true) { transaction in
      let snapshot = try transaction.snapshot
      guard case .adding = occasion else { return (snapshot, try snapshot.scan()) }
      return (snapshot, try snapshot.scanForNumbering())
    }
    let waiting = try tasksNeedingNumbers(in: scan)
    let numbers = try allocate(for: waiting.map(\.task.uuid), besides: scan, of: snapshot)
    let numbered =
      try waiting.isEmpty
      ? [] : writer.transact(evenDuringGitOperation: true) { try give(numbers, to: waiting, in: $0) }
    return try numbered + repairReferences(after: numbered)
  }

  private func tasksNeedingNumbers(in scan: TaskScan) throws -> [StoredTask] {
    var waiting = scan.tasks.filter { $0.task.number == nil }
    switch occasion {
    case .adding(let uuid, _):
      // Older tasks wait for a time when their new names can be committed.
      if try writer.commitPolicy == .never || workspace.repository().operationInProgress() != nil {
        waiting.removeAll { $0.task.uuid != uuid }
      }
    case .catchingUp: break
    case .recording(let only):
      // Only the remote can say who owns a number.
      if !scan.sharedNumbers.isEmpty { try workspace.usingRemote { try $0.log.fetch() } }
      waiting = try (waiting + losersOfSharedNumbers(in: scan)).filter {
        only?.contains($0.task.uuid) ?? true
      }
    case .syncing: waiting += try losersOfSharedNumbers(in: scan)
    }
    // A hand-written file may be open in an editor; it waits until someone records it.
    return waiting.filter { $0.irregularFile == nil && !workspace.isOpen($0.path) }.sorted {
      $0.task.isOlder(than: $1.task)
    }
  }

  private func losersOfSharedNumbers(in scan: TaskScan) throws -> [StoredTask] {
    try scan.sharedNumbers.values.flatMap { holders in
      let keeper = try workspace.keeper(among: holders.map(\.task))
      return holders.filter { $0.task.uuid != keeper }
    }
  }

  private func allocate(for tasks: [UUID], besides scan: TaskScan, of snapshot: Snapshot) throws -> [UUID:
    TaskNumber]
  {
    var request = scan.numberRequest(for: tasks)
    let firstUnused = CommittedNumbers(snapshot: snapshot).firstUnused
    if case .syncing(let remote) = occasion {
      request.isFetched = true
      return try workspace.counter(remote: remote).allocate(request, firstUnused: firstUnused)
    }
    if tasks.isEmpty { return [:] }
    if case .adding(let uuid, let tip) = occasion, tasks == [uuid] { request.unknownAt = tip }
    return try workspace.usingRemote { try $0.allocate(request, firstUnused: firstUnused) }
  }

  private func give(_ numbers: [UUID: TaskNumber], to waiting: [StoredTask], in transaction: Transaction)
    throws
    -> [Numbered]
  {
    let snapshot = try transaction.snapshot
    lazy var opener = Result { try TaskOpener(snapshot) }
    var numbered: [Numbered] = []
    var changes: [TaskChange] = []
    var paths: [String] = []
    // A file that has gone meanwhile, by a checkout say, finds its number in the ledger later.
    for stored in waiting where workspace.folder.contains(stored.path) {
      // Committing the file commits its hand edits too, so they get the usual rules first.
      let opened = try commitsFile(of: stored) ? opener.get().open(stored) : nil
      let old = try opened?.file ?? snapshot.file(at: stored.path)
      guard old.task.uuid == stored.task.uuid, old.task.number == stored.task.number,
        let number = numbers[old.task.uuid]
      else { continue }
      let change = TaskChange(before: old.task, after: try renumbering(old.task, to: number))
      let bytes = try old.updated(to: change.after).bytes
      try transaction.save([
        FileWrite(path: stored.path, bytes: bytes, replacing: opened?.onDisk ?? old.bytes)
      ])
      let path = try transaction.renameIfUncommitted(
        stored.path, for: change.after, isJustAdded: isJustAdded(stored))
      numbered.append(Numbered(change: change, path: path))
      if opened != nil {
        changes.append(change)
        paths += [stored.path, path]
      }
    }
    if !changes.isEmpty { transaction.commit(paths, message: CommitMessage(changes)) }
    return numbered
  }

  private func isJustAdded(_ stored: StoredTask) -> Bool {
    if case .adding(stored.task.uuid, _) = occasion { true } else { false }
  }

  private func commitsFile(of stored: StoredTask) throws -> Bool {
    if case .recording = occasion { return false }
    return try !isJustAdded(stored) && workspace.isCommitted(stored.path)
  }

  private func renumbering(_ original: Task, to number: TaskNumber) throws -> Task {
    var task = original
    task.number = number
    guard let old = original.number else { return task }
    // With the ledger's time, two clones that make this repair write the same comment.
    let time = try workspace.counter().entry(for: number)?.time ?? workspace.environment.now
    task.comments.append(
      TaskComment(author: TaskFile.noteAuthor, created: time, text: Renumbering.note(from: old, to: number)))
    return task
  }

  private func repairReferences(after numbered: [Numbered]) throws -> [Numbered] {
    switch occasion {
    case .adding, .catchingUp: return []
    case .recording, .syncing: break
    }
    return try writer.transact(evenDuringGitOperation: true) { transaction in
      guard try workspace.repository().operationInProgress() == nil else { return [] }
      let renumbered = numbered.filter { $0.change.before?.number != nil }.map(\.change.after.uuid)
      let changed = try ReferenceRepair(transaction: transaction, justRenumbered: Set(renumbered)).run()
      if case .syncing = occasion, !changed.isEmpty {
        transaction.commit(changed.flatMap(\.pathsToCommit), message: CommitMessage(changed.map(\.change)))
      }
      return changed.map { Numbered(change: $0.change, path: $0.path) }
    }
  }
}
