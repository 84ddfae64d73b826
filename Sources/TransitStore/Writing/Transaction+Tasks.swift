import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// What a command did to one task.
package struct TaskOutcome: Sendable {
  package let change: TaskChange
  package let detail: TaskDetail
}

extension Workspace {
  /// Makes one edit to each of the tasks, in one commit: all of them, or none.
  package func edit(_ references: [TaskReference], _ edit: TaskEdit) throws -> [TaskOutcome] {
    try rewrite(references) { file, scan in
      let task = try edit.applied(to: file.task, projects: scan.projects, at: environment.now) {
        try find($0, in: scan).task
      }
      return try file.updated(to: task)
    }
  }

  package func edit(_ reference: TaskReference, _ edit: TaskEdit) throws -> TaskOutcome {
    try self.edit([reference], edit)[0]
  }

  /// The one path by which existing tasks change: lock, re-read, validate, write, commit.
  func rewrite(_ references: [TaskReference], _ transform: (TaskFile, TaskScan) throws -> TaskFile)
    throws
    -> [TaskOutcome]
  {
    let (outcomes, adopts) = try changing {
      // Only a full scan can show that no other task holds the same number.
      let scan = try scan()
      let opener = try TaskOpener(self, projects: scan.projects)
      var outcomes: [TaskOutcome] = []
      var changed: [OpenTask] = []
      var seen: PathSet = []
      for stored in try references.map({ try find($0, in: scan) }) where seen.insert(stored.path) {
        var opened = try opener.open(stored)
        let before = opened.file.task
        opened.file = try refusing(at: stored.path) { try transform(opened.file, scan) }
        if opened.needsSaving { changed.append(opened) }
        let detail = detail(of: opened.file.task, at: stored.path, projects: scan.projects)
        outcomes.append(
          TaskOutcome(change: TaskChange(before: before, after: opened.file.task), detail: detail))
      }
      try scan.requireNoCycle(after: outcomes.map(\.change))
      try save(changed)
      warnOfClaims(overruledBy: outcomes.map(\.change))
      if !changed.isEmpty {
        let attachments = try Attachments(of: changed.map { ($0.file.task, $0.path) }, in: self)
        commit(
          changed.flatMap(\.pathsToCommit) + attachments.committablePaths(),
          message: CommitMessage(changed.map(\.change)))
      }
      return (outcomes, changed.contains(where: \.isAdopted))
    }
    guard adopts, !giveNumbersIfPossible(on: .catchingUp).isEmpty else { return outcomes }
    return try outcomes.map { outcome in
      let detail = try task(TaskReference(outcome.detail.task.uuid))
      return TaskOutcome(
        change: TaskChange(before: outcome.change.before, after: detail.task), detail: detail)
    }
  }

  /// Blames the change, not the file, when the changed file would be invalid: too large, say.
  func refusing<Value>(at path: String, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let problem as Problem {
      throw TransitError(
        .invalidInput, "The change does not fit in \(display(path)). \(problem.cause)", remedy: problem.remedy
      )
    }
  }
}
