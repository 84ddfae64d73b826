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
    mergeComments(ours: ours, theirs: theirs, base: base)
  }

  private mutating func mergeComments(ours: ComparedTask, theirs: ComparedTask, base: TaskRevision?) {
    func wasSeen(_ key: String, in version: ComparedTask) -> Bool {
      base?.agrees(with: version.revision, on: .metadata(key)) == true
    }
    let ourKeys = Set(ours.commentKeys)
    let theirKeys = Set(theirs.commentKeys)
    // These came from the source, and are no longer so there.
    var outdated = ours.commentKeys.indices.filter {
      !theirKeys.contains(ours.commentKeys[$0]) && wasSeen(ours.commentKeys[$0], in: ours)
    }
    // One that the last import saw, and that is not here, was deleted on purpose.
    for (key, comment) in zip(theirs.commentKeys, theirs.task.comments)
    where !ourKeys.contains(key) && !wasSeen(key, in: theirs) {
      guard let place = outdated.firstIndex(where: { Self.isVersion(of: comment, task.comments[$0]) }) else {
        task.comments.append(comment)
        continue
      }
      task.comments[outdated.remove(at: place)] = comment
    }
  }

  /// Jira's comments once arrived with their date and author before the text.
  private static func isVersion(of new: TaskComment, _ old: TaskComment) -> Bool {
    (old.author == new.author && old.created == new.created) || old.text.hasSuffix(";" + new.text)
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
