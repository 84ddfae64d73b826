import TransitFormat
import TransitModel
import TransitSystem

/// A copy of a task's file for an editor to work on. No lock is held meanwhile, and the copy stays until it is saved.
package struct Draft {
  private let tracker: Tracker
  private let folder: Folder
  private let name: String
  private let original: TaskFile

  package init(of reference: TaskReference, in tracker: Tracker) throws {
    try tracker.requireNoGitOperation()
    let scan = try tracker.scan()
    self.tracker = tracker
    original = try tracker.readTask(at: tracker.find(reference, in: scan).path, projects: scan.projects)
    folder = try tracker.stateFolder().folder("drafts", creating: true)
    name = "\(original.task.handle).\(UUID.random().short).md"
    try folder.write(original.bytes, to: name)
  }

  package var path: String { Path.join(folder.path, name) }

  /// A copy that was deleted holds nothing to keep either.
  package func isUntouched() throws -> Bool {
    try unlessMissing { try folder.read(name) } ?? original.bytes == original.bytes
  }

  package func discard() throws { try unlessMissing { try folder.remove(name) } }

  /// Checks the copy, applies the status rules, merges in what others changed meanwhile, and saves the task.
  package func save() throws -> [TaskOutcome] {
    let edited = try checkedCopy()
    let outcomes = try tracker.rewrite([TaskReference(original.task.uuid)]) { current, _ in
      if edited.bytes == original.bytes { return current }
      var task = edited.task
      task.progress = task.progress.settled(after: original.task.progress, at: tracker.surroundings.now)
      let (merged, losses) = try TaskFile.merge(
        base: original, MergeSide(edited.updated(to: task), committed: tracker.surroundings.now),
        MergeSide(current, committed: Timestamp(seconds: 0)))
      for loss in losses { tracker.warn("Someone changed the task while you were editing. \(loss)") }
      return merged
    }
    try discard()
    return outcomes
  }

  private func checkedCopy() throws -> TaskFile {
    let context = tracker.context(try tracker.projects())
    do {
      let edited = try TaskFile(bytes: folder.read(name, limit: Limits.fileBytes), context: context)
      try edited.requireSameIdentity(as: original.task)
      return edited
    } catch {
      throw Problem(error).at(tracker.surroundings.display(path)).refusal
    }
  }
}
