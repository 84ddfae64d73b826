import TransitCounter
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Tracker {
  package func counter() throws -> Counter {
    Counter(ref: config.refs == .branches ? Counter.branchRef : Counter.customRef, in: try repository())
  }

  /// Numbers the provisional tasks, oldest first, and commits those that were committed before.
  ///
  /// - Parameter newTask: A task that `add` has just written, and the counter's tip from before that.
  /// - Returns: That task as it is now.
  func promote(newTask: (uuid: UUID, counterTip: ObjectID?)) throws -> StoredTask? {
    try stateFolder(shared: true).withLock("allocation.lock") {
      let scan = try locked(scan)
      // Older tasks wait for a time when their new names can be committed.
      let takesAll = try mayCommit && repository().operationInProgress == nil
      let waiting = scan.tasks.filter { $0.task.number == nil && (takesAll || $0.task.uuid == newTask.uuid) }
        .sorted { $0.task.isOlder(than: $1.task) }
      let uuids = waiting.map(\.task.uuid).uniqued()
      var numbered: [StoredTask] = []
      if !waiting.isEmpty {
        let request = Counter.Request(
          tasks: uuids, highestInUse: scan.highestNumber,
          unknownAt: uuids == [newTask.uuid] ? newTask.counterTip : nil)
        let numbers = try counter().allocate(request, highestOnAnyBranch: highestNumberOnAnyBranch)
        numbered = try locked {
          try give(numbers, to: waiting, newTask: newTask.uuid, projects: scan.projects)
        }
      }
      return (numbered + scan.tasks).first { $0.task.uuid == newTask.uuid }
    }
  }

  private func give(
    _ numbers: [UUID: TaskNumber], to waiting: [StoredTask], newTask: UUID, projects: ProjectCatalog
  )
    throws -> [StoredTask]
  {
    let otherBranches =
      waiting.allSatisfy { $0.task.uuid == newTask }
      ? [] : try repository().branches().filter { !$0.isCurrent }
    let shared = try taskPaths(on: otherBranches)
    var (numbered, changes, paths) = ([StoredTask](), [TaskChange](), [String]())
    // A file that has gone meanwhile, by a checkout say, finds its number in the ledger later.
    for stored in waiting where folder.contains(stored.path) {
      let old = try readTask(at: stored.path, projects: projects)
      var task = old.task
      task.number = task.number ?? numbers[task.uuid]
      try save([FileWrite(path: stored.path, bytes: old.updated(to: task).bytes, replacing: old.bytes)])
      // Git would merge another branch's edit of a renamed file into whichever file looks most like it.
      let keepsName =
        shared.contains(stored.path) || stored.path != Layout.path(for: old.task)
        || folder.contains(Layout.path(for: task))
      let path = keepsName ? stored.path : Layout.path(for: task)
      if !keepsName { try folder.rename(stored.path, to: path) }
      numbered.append(StoredTask(task: task, path: path))
      if task.uuid != newTask, try isCommitted(stored.path) {
        changes.append(TaskChange(before: old.task, after: task))
        paths += [stored.path, path]
      }
    }
    if !changes.isEmpty { commit(paths.uniqued(), message: CommitMessage(changes)) }
    return numbered
  }

}
