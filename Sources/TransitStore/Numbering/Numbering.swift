import TransitBase
import TransitCounter
import TransitFormat
import TransitGit
import TransitModel

/// Why numbers are being given, which decides to whom and how.
package enum NumberingOccasion {
  /// `add` has just written this task. The counter's tip is from before that.
  case adding(UUID, counterTip: ObjectID?)
  /// Hand edits are being recorded, and the caller commits the result.
  case recording(Set<UUID>?)
  /// Tasks may be waiting: one was just made of a hand-written file, or sync was just turned on.
  case catchingUp
  /// `sync` has fetched from this remote.
  case syncing(Remote)
}

/// A task that got a number, or whose reference to one was corrected, and where its file now is.
package struct Numbered {
  package let change: TaskChange
  let path: String
}

extension Workspace {
  /// Numbers the provisional tasks, oldest first, and renumbers those that lost a shared number.
  ///
  /// The tracker's lock is not held over the network. Files that were committed before are committed again.
  package func giveNumbers(on occasion: NumberingOccasion) throws -> [Numbered] {
    try allocating {
      let scan = try locked { try self.scan() }
      let waiting = try tasksNeedingNumbers(in: scan, on: occasion)
      let request = scan.numberRequest(for: waiting.map(\.task.uuid))
      let numbers = try allocate(request, on: occasion)
      let numbered =
        waiting.isEmpty
        ? [] : try locked { try give(numbers, to: waiting, on: occasion, projects: scan.projects) }
      return try numbered + repairReferences(after: numbered, on: occasion)
    }
  }

  private func repairReferences(after numbered: [Numbered], on occasion: NumberingOccasion) throws
    -> [Numbered]
  {
    switch occasion {
    case .adding, .catchingUp: return []
    case .recording, .syncing: break
    }
    return try locked {
      guard try repository().operationInProgress() == nil else { return [] }
      let renumbered = numbered.filter { $0.change.before?.number != nil }.map(\.change.after.uuid)
      let changed = try ReferenceRepair(workspace: self, justRenumbered: Set(renumbered)).run()
      if case .syncing = occasion, !changed.isEmpty {
        commit(changed.flatMap(\.pathsToCommit), message: CommitMessage(changed.map(\.change)))
      }
      return changed.map { Numbered(change: $0.change, path: $0.path) }
    }
  }

  /// Like `giveNumbers`, for callers whose own work is safe on disk: a failure is one line of warning.
  package func giveNumbersIfPossible(on occasion: NumberingOccasion) -> [Numbered] {
    do {
      return try giveNumbers(on: occasion)
    } catch {
      warnOfNoNumber(error)
      return []
    }
  }

  func allocating<Value>(_ body: () throws -> Value) throws -> Value {
    try stateFolder(shared: true).withLock("allocation.lock", body)
  }

  func warnOfNoNumber(_ error: any Error) {
    let refusal = TransitError(error)
    let isRefusedRef = (error as? Remote.Failure)?.kind == .refused && config.refs == .custom
    let remedy: Message =
      isRefusedRef
      ? "If the host allows only branches, add 'refs: branches' to \(display(Layout.config))."
      : refusal.code == .remoteUnreachable
        ? "The next add or sync that reaches it will give one." : refusal.remedy
    warn("No number yet. \(refusal.cause) \(remedy)")
  }

  private func allocate(_ original: Counter.Request, on occasion: NumberingOccasion) throws -> [UUID:
    TaskNumber]
  {
    var request = original
    if case .syncing(let remote) = occasion {
      request.isFetched = true
      return try counter(remote: remote).allocate(
        request, firstUnused: CommittedNumbers(workspace: self).firstUnused)
    }
    if request.tasks.isEmpty { return [:] }

    if case .adding(let uuid, let tip) = occasion, request.tasks == [uuid] { request.unknownAt = tip }
    return try usingRemote {
      try $0.allocate(request, firstUnused: CommittedNumbers(workspace: self).firstUnused)
    }
  }

  private func tasksNeedingNumbers(in scan: TaskScan, on occasion: NumberingOccasion) throws -> [StoredTask] {
    var waiting = scan.tasks.filter { $0.task.number == nil }
    switch occasion {
    case .adding(let uuid, _):
      // Older tasks wait for a time when their new names can be committed.
      if try !mayCommit || repository().operationInProgress() != nil {
        waiting.removeAll { $0.task.uuid != uuid }
      }
    case .catchingUp: break
    case .recording(let only):
      // Only the remote can say who owns a number.
      if !scan.sharedNumbers.isEmpty { try usingRemote { try $0.log.fetch() } }
      waiting = try (waiting + losersOfSharedNumbers(in: scan)).filter {
        only?.contains($0.task.uuid) ?? true
      }
    case .syncing: waiting += try losersOfSharedNumbers(in: scan)
    }
    // A hand-written file may be open in an editor; it waits until someone records it.
    return waiting.filter { $0.irregularFile == nil }.sorted { $0.task.isOlder(than: $1.task) }
  }

  private func losersOfSharedNumbers(in scan: TaskScan) throws -> [StoredTask] {
    try scan.sharedNumbers.values.flatMap { holders in
      let keeper = try keeper(among: holders.map(\.task))
      return holders.filter { $0.task.uuid != keeper }
    }
  }

  /// Of tasks that share a number, the ledger's owner keeps it, else the oldest.
  func keeper(among tasks: [TaskSummary]) throws -> UUID? {
    let owner =
      try repositoryIfAny() == nil ? nil : tasks.first?.number.flatMap { try counter().entry(for: $0) }?.uuid
    return (tasks.first { $0.uuid == owner } ?? tasks.min { $0.isOlder(than: $1) })?.uuid
  }

  private func give(
    _ numbers: [UUID: TaskNumber], to waiting: [StoredTask], on occasion: NumberingOccasion,
    projects: ProjectCatalog
  )
    throws -> [Numbered]
  {
    var commitsFile: (StoredTask) throws -> Bool = { try self.isCommitted($0.path) }
    var justAdded: UUID?
    switch occasion {
    case .adding(let uuid, _):
      commitsFile = { try $0.task.uuid != uuid && self.isCommitted($0.path) }
      justAdded = uuid
    case .recording: commitsFile = { _ in false }
    case .catchingUp, .syncing: break
    }
    lazy var opener = Result { try TaskOpener(self, projects: projects) }
    var numbered: [Numbered] = []
    var changes: [TaskChange] = []
    var paths: [String] = []
    // A file that has gone meanwhile, by a checkout say, finds its number in the ledger later.
    for stored in waiting where folder.contains(stored.path) {
      // Committing the file commits its hand edits too, so they get the usual rules first.
      let opened = try commitsFile(stored) ? opener.get().open(stored) : nil
      let old = try opened?.file ?? readTask(at: stored.path, projects: projects)
      guard old.task.uuid == stored.task.uuid, old.task.number == stored.task.number,
        let number = numbers[old.task.uuid]
      else { continue }
      let task = try renumbering(old.task, to: number)
      try save([
        FileWrite(
          path: stored.path, bytes: old.updated(to: task).bytes, replacing: opened?.onDisk ?? old.bytes)
      ])
      let path = try renameIfUncommitted(stored.path, for: task.summary, isJustAdded: task.uuid == justAdded)
      numbered.append(Numbered(change: TaskChange(before: old.task, after: task), path: path))
      if opened != nil {
        changes.append(TaskChange(before: old.task, after: task))
        paths += [stored.path, path]
      }
    }
    if !changes.isEmpty { commit(paths, message: CommitMessage(changes)) }
    return numbered
  }

  private func renumbering(_ original: Task, to number: TaskNumber) throws -> Task {
    var task = original
    task.number = number
    guard let old = original.number else { return task }
    // With the ledger's time, two clones that make this repair write the same comment.
    let time = try counter().entry(for: number)?.time ?? environment.now
    task.comments.append(
      TaskComment(author: TaskFile.noteAuthor, created: time, text: Renumbering.note(from: old, to: number)))
    return task
  }

  /// Gives a file the name that fits its number, and returns its path. A name that a person chose stays.
  ///
  /// So does that of a committed file. Another clone may hold it unseen, and git would split the task in two, or merge
  /// that clone's edit into whichever renamed file looks most like it.
  func renameIfUncommitted(_ path: String, for task: TaskSummary, isJustAdded: Bool = false) throws -> String
  {
    let fitting = Layout.path(for: task)
    guard Layout.isOurName(path, for: task), !folder.contains(fitting), try !isCommitted(path),
      try isJustAdded || !(repository().isManagedByJujutsu() || isOnAnyBranch(task.uuid, at: path))
    else { return path }
    try folder.rename(path, to: fitting)
    return fitting
  }
}
