import TransitFormat
import TransitModel
import TransitSystem

/// What a request did to one task.
package struct TaskOutcome: Sendable {
  package let change: TaskChange
  package fileprivate(set) var detail: TaskDetail
  /// The next occurrence that finishing it has made, or brought back.
  package var successor: TaskSummary?
  /// It was made of a hand-written file just now, and has no number yet.
  var isAdopted = false
}

extension Transaction {
  /// Changes existing tasks, in one commit: all of them, or none.
  ///
  /// - Parameter subject: For the commit, in place of one that is made from the changes.
  func rewrite(
    _ references: [TaskReference], subject: String? = nil, trailer: String? = nil,
    _ transform: (TaskFile, Snapshot) throws -> TaskFile
  ) throws
    -> [TaskOutcome]
  {
    let snapshot = try snapshot
    let targets = try snapshot.find(all: references)
    let opener = try TaskOpener(snapshot)
    var outcomes: [TaskOutcome] = []
    var changed: [OpenTask] = []
    var finished: [Task] = []
    var seen: PathSet = []
    for stored in targets where seen.insert(stored.path) {
      var opened = try opener.open(stored)
      let before = opened.file.task
      opened.file = try workspace.blamingChange(at: stored.path) { try transform(opened.file, snapshot) }
      if opened.needsSaving { changed.append(opened) }
      if opened.needsSaving, before.status != .done || opened.isFinishedByHand {
        finished.append(opened.file.task)
      }
      outcomes.append(
        TaskOutcome(
          change: TaskChange(before: before, after: opened.file.task),
          detail: snapshot.detail(of: opened.file.task, at: stored.path),
          isAdopted: opened.isAdopted && opened.needsSaving))
    }
    try snapshot.checkLinks(after: outcomes.map(\.change))
    // A successor that this very edit names is left to the edit.
    let named = Set(targets.map(\.task.uuid))
    let next = try successors(
      of: finished.filter { $0.status == .done && !named.contains($0.successorUUID) }, opener: opener,
      numbering: true)
    try save(changed + next.restored, along: next.newFiles)
    let successors = next.changes.map(\.after.summary).keyed(by: \.uuid)
    for index in outcomes.indices where !successors.isEmpty {
      outcomes[index].successor = successors[outcomes[index].change.after.successorUUID]
    }
    try warnOfClaims(overruledBy: outcomes.map(\.change))
    try countSubtasks(in: &outcomes)
    warnOfOpenSubtasks(in: outcomes)
    for change in outcomes.map(\.change) where change.before?.project != change.after.project {
      try warnIfArchived(projectOf: change.after)
    }
    if !changed.isEmpty {
      let attachments = try Attachments(of: changed.map { ($0.file.task, $0.path) }, in: workspace)
      let changes = changed.map(\.change) + next.changes
      commit(
        changed.flatMap(\.pathsToCommit) + next.paths + attachments.committablePaths(),
        message: subject.map { CommitMessage($0, listing: RecordedChanges(tasks: changes)) }
          ?? CommitMessage(changes, trailer: trailer))
    }
    return outcomes
  }

  /// Several tasks can change each other's counts, so those are taken after the changes.
  private func countSubtasks(in outcomes: inout [TaskOutcome]) throws {
    let snapshot = try snapshot
    let changes = outcomes.map(\.change)
    let candidates =
      try changes.count == 1 && !snapshot.isScanned
      ? snapshot.backlinks(to: changes[0].after.summary).subtasks : snapshot.scan().summaries(after: changes)
    let counts = SubtaskCounts(among: candidates)
    for index in outcomes.indices {
      outcomes[index].detail.task.subtasks = counts[outcomes[index].change.after.summary]
    }
  }

  private func warnOfOpenSubtasks(in outcomes: [TaskOutcome]) {
    for outcome in outcomes where outcome.change.before?.status.isTerminal == false {
      let task = outcome.detail.task
      guard task.status.isTerminal, task.subtasks.openCount > 0 else { continue }
      workspace.warn(
        "\(task.handle) still has \(task.subtasks.openCount.counting("open subtask")): \(.listSubtasks(of: task.handle))"
      )
    }
  }

  private func warnIfArchived(projectOf task: Task) throws {
    let project = try snapshot.projects[task.project]
    guard project.isArchived else { return }
    workspace.warn("The project \(project.name.quoted) is archived, so the board will not show this task.")
  }

  /// Saves a new task under its provisional name, and does not commit it.
  func saveProvisional(_ file: TaskFile) throws -> StoredTask {
    let task = file.task
    let path = Layout.path(for: task.summary)
    try save([FileWrite(path: path, bytes: file.bytes, replacing: nil)])
    inventory?.note(newFile: path)
    try warnIfArchived(projectOf: task)
    return StoredTask(task, path: path)
  }

  /// Gives a file the name that fits its number, and returns its path. A name that a person chose stays.
  ///
  /// So does that of a committed file. Another clone may hold it unseen, and git would split the task in two, or merge
  /// that clone's edit into whichever renamed file looks most like it.
  func renameIfUncommitted(_ path: String, for task: Task, isJustAdded: Bool = false) throws -> String {
    let fitting = task.path(Layout.path(for: task.summary), keepingLinksMadeAt: path)
    guard Layout.isOurName(path, for: task.summary), !workspace.folder.contains(fitting),
      try !workspace.isCommitted(path),
      try isJustAdded
        || !(workspace.repository().isManagedByJujutsu() || workspace.isOnAnyBranch(task.uuid, at: path))
    else { return path }
    try workspace.folder.rename(path, to: fitting)
    touched.paths.append(fitting)
    inventory?.note(newFile: fitting, replacing: path)
    return fitting
  }

  /// A claim stops no edit, but whoever changes the status should know what that may overrule.
  func warnOfClaims(overruledBy changes: [TaskChange]) throws {
    let snapshot = try snapshot
    for change in changes where change.before?.status != change.after.status {
      guard let claim = change.before.flatMap({ snapshot.asShown($0.summary).claim }) else { continue }
      if !claim.isLease || claim.checkout != workspace.checkout.id {
        workspace.warn(
          "\(change.after.handle) is \(claim.isLease ? "claimed by " : "")\(claim.summary). In a merge, the later status will win."
        )
      } else if change.after.status != .inProgress, snapshot.asShown(change.after.summary).claim != nil {
        workspace.warn(
          "\(change.after.handle) is still claimed. To release it: \(.release(task: change.after.handle, holder: claim.holder))"
        )
      }
    }
  }
}
