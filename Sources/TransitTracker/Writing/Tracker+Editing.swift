import TransitFormat
import TransitModel

/// What a command did to one task.
package struct TaskOutcome {
  package let change: TaskChange
  package let detail: TaskDetail
}

extension Tracker {
  /// Makes one edit to each of the tasks, in one commit: all of them, or none.
  package func edit(_ references: [TaskReference], _ edit: TaskEdit) throws -> [TaskOutcome] {
    try rewrite(references) { file, projects in
      let task = try edit.applied(to: file.task, projects: projects, at: surroundings.now)
      return try file.updated(to: task)
    }
  }

  package func edit(_ reference: TaskReference, _ edit: TaskEdit) throws -> TaskOutcome {
    try self.edit([reference], edit)[0]
  }

  /// The one path by which existing tasks change: lock, re-read, validate, write, commit.
  func rewrite(_ references: [TaskReference], _ transform: (TaskFile, ProjectCatalog) throws -> TaskFile)
    throws
    -> [TaskOutcome]
  {
    try changing {
      // Only a full scan can show that no other task holds the same number.
      let scan = try scan()
      var writes: [(write: FileWrite, change: TaskChange)] = []
      let outcomes = try references.map { try find($0, in: scan).path }.uniqued().map { path in
        let old = try readTask(at: path, projects: scan.projects)
        let new = try refusing(at: path) { try transform(old, scan.projects) }
        let change = TaskChange(before: old.task, after: new.task)
        if new.bytes != old.bytes {
          writes.append((FileWrite(path: path, bytes: new.bytes, replacing: old.bytes), change))
        }
        return TaskOutcome(
          change: change, detail: detail(of: StoredTask(task: new.task, path: path), projects: scan.projects))
      }
      guard !writes.isEmpty else { return outcomes }
      try save(writes.map(\.write))
      commit(writes.map(\.write.path), message: CommitMessage(writes.map(\.change)))
      return outcomes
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
