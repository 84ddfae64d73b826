import TransitBase
import TransitFormat
import TransitModel

extension Writer {
  /// Creates a task from the fields of an edit.
  package func add(_ fields: TaskEdit) throws -> TaskDetail {
    try add { snapshot in
      var task = try snapshot.applying(fields, to: snapshot.blankTask(for: fields))
      task.name = try Valid.name(task.name, of: "task")
      return try workspace.blamingChange(at: Layout.tasks) { try TaskFile(task, context: snapshot.context) }
    }
  }

  /// The file is on disk before any number is asked for.
  func add(_ makeFile: (Snapshot) throws -> TaskFile) throws -> TaskDetail {
    let (provisional, counterTip) = try transact(evenDuringGitOperation: true) { transaction in
      try workspace.repository().prepareToSwap()
      let tip = try workspace.counter(remote: nil).log.tip()
      return (try transaction.saveProvisional(makeFile(transaction.snapshot)), tip)
    }
    let uuid = provisional.task.uuid
    let numbered = Numbering(.adding(uuid, counterTip: counterTip), with: self).runOrWarn().first {
      $0.change.after.uuid == uuid
    }
    return try transact(evenDuringGitOperation: true) { transaction in
      let snapshot = try transaction.snapshot
      // Where this request did not number it, another may have.
      let (task, path) = try numbered.map { ($0.change.after, $0.path) } ?? snapshot.taskAndPath(of: uuid)
      let attachments = try Attachments(of: [(task, path)], in: workspace)
      transaction.commit(
        [provisional.path, path] + attachments.committablePaths(),
        message: CommitMessage([TaskChange(before: nil, after: task)]))
      // A task that already waited for this number now closes a cycle. It is too late to refuse.
      if !task.plan.links.isEmpty { try snapshot.warnOfCycles(through: uuid) }
      return snapshot.detail(of: task, at: path)
    }
  }

  /// Makes one edit to each of the tasks, in one commit: all of them, or none.
  package func edit(_ references: [TaskReference], _ edit: TaskEdit) throws -> [TaskOutcome] {
    // Each of many tasks names the same few others, and each search is a pass over all.
    var found: [TaskReference: TaskSummary] = [:]
    let outcomes = try rewrite(references) { file, snapshot in
      let task = try edit.applied(to: file.task, projects: snapshot.projects, at: workspace.environment.now) {
        reference in
        let other = try found[reference] ?? snapshot.find(reference).task
        found[reference] = other
        return other
      }
      return try file.updated(to: task)
    }
    if [.inProgress, .readyForReview, .done].contains(edit.status) { try warnOfBlockers(of: outcomes) }
    return outcomes
  }

  /// Makes of each task, as it is under the lock, whatever `change` gives. It takes one commit.
  package func revise(_ tasks: [UUID], subject: String, _ change: (Task) -> Task) throws -> [TaskChange] {
    let outcomes = try transact { transaction in
      try transaction.rewrite(tasks.map(TaskReference.init), subject: subject) { file, _ in
        try file.updated(to: change(file.task))
      }
    }
    return try numberingAdopted(outcomes).map(\.change)
  }

  /// The tracker is read afresh, since the same edit may have finished a blocker.
  private func warnOfBlockers(of outcomes: [TaskOutcome]) throws {
    let linking = outcomes.map(\.change.after.summary).filter { !$0.plan.links.isEmpty }
    if linking.isEmpty { return }
    let snapshot = try workspace.snapshot()
    let dependencies =
      try linking.count == 1 ? snapshot.dependencies(blocking: linking[0]) : snapshot.dependencies()
    for task in linking {
      guard let (waiting, blockers) = dependencies.obstacle(to: task) else { continue }
      let subject =
        waiting.uuid == task.uuid ? task.handle : "\(task.handle) is part of \(waiting.handle), which"
      let names = blockers.map { link in
        link.handle + (dependencies[link].map { " (\($0.name.excerpt(60)))" } ?? "")
      }
      workspace.warn("\(subject) still waits for \(names.listed("and")).")
    }
  }

  /// Like `Transaction.rewrite`, and then numbers any task that this has made of a hand-written file.
  func rewrite(_ references: [TaskReference], _ transform: (TaskFile, Snapshot) throws -> TaskFile) throws
    -> [TaskOutcome]
  {
    try numberingAdopted(transact { try $0.rewrite(references, transform) })
  }

  func numberingAdopted(_ outcomes: [TaskOutcome]) throws -> [TaskOutcome] {
    guard outcomes.contains(where: \.isAdopted), !Numbering(.catchingUp, with: self).runOrWarn().isEmpty
    else {
      return outcomes
    }
    let snapshot = try workspace.snapshot()
    return try outcomes.map { outcome in
      let detail = try snapshot.task(TaskReference(outcome.detail.task.uuid))
      return TaskOutcome(
        change: TaskChange(before: outcome.change.before, after: detail.task), detail: detail,
        successor: outcome.successor)
    }
  }
}

extension Snapshot {
  /// The one that is named, or else the usual one.
  package func projectForNewTasks(named reference: ProjectReference?) throws -> Project {
    try projects.requireAny()
    return try reference.map(projects.find) ?? workspace.checkout.standardProject(among: projects)
  }

  /// A new task without a name, in the project that an edit names or else in the usual one.
  func blankTask(for fields: TaskEdit) throws -> Task {
    let project = try projectForNewTasks(named: fields.project)
    return Task(
      uuid: .random(), name: "", type: .standard, project: project.key, created: workspace.environment.now)
  }

  func applying(_ fields: TaskEdit, to new: Task) throws -> Task {
    try fields.applied(to: new, projects: projects, at: new.created) { try task($0).task.summary }
  }

  fileprivate func taskAndPath(of uuid: UUID) throws -> (Task, String) {
    let stored = try find(TaskReference(uuid))
    return (try file(of: stored).task, stored.path)
  }
}
