import TransitBase
import TransitModel

/// Carries into a task what has changed at its source since the last import. Where both sides changed a field, ours stays.
struct SourceMerge {
  private(set) var task: Task
  /// The fields in which the source's change was not taken.
  private(set) var conflicts: [TaskField] = []

  /// - Parameter base: The source's version at the last import. Without one, every difference may be ours.
  /// - Parameter frozen: Fields that stay as they are here, with no word.
  init(ours: ComparedTask, theirs: ComparedTask, base: TaskRevision?, frozen: [TaskField], at now: Timestamp)
  {
    task = ours.task
    for field in ours.fields(differingFrom: theirs) where !frozen.contains(field) {
      if base?.agrees(with: theirs.revision, on: field) == true { continue }
      if base?.agrees(with: ours.revision, on: field) == true {
        carry(field, from: theirs.task, at: now)
      } else {
        conflicts.append(field)
      }
    }
    task.comments += theirs.task.comments.filter { comment in
      // One that the last import saw, and that is not here, was deleted on purpose.
      let wasSeen = base?.agrees(with: theirs.revision, on: .metadata(ComparedTask.key(for: comment))) == true
      // Jira's comments once arrived with their date and author before the text.
      return !wasSeen
        && !ours.task.comments.contains { $0.text == comment.text || $0.text.hasSuffix(";" + comment.text) }
    }
    if task != ours.task || !conflicts.isEmpty || task.metadata[Metadata.importedBase] != nil {
      task.metadata[Metadata.importedBase] = theirs.revision.description
    }
  }

  private mutating func carry(_ field: TaskField, from source: Task, at now: Timestamp) {
    if field == ComparedTask.leftovers {
      for key in (task.metadata.keys + source.metadata.keys).filter(ComparedTask.isLeftover) {
        task.metadata[key] = source.metadata[key]
      }
    } else if field == .status, source.datedStatus.changed <= task.datedStatus.changed {
      // Between clones the later status wins, so its time must not go back.
      task.datedStatus = task.datedStatus.moved(to: source.status, at: now)
    } else {
      field.copy(from: source, to: &task)
    }
  }
}
