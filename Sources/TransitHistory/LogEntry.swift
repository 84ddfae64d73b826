import TransitBase
import TransitModel

/// One thing that one commit did to one task.
package struct LogEntry: Sendable {
  package enum Subject: Hashable, Sendable {
    /// The task was made, or its file was deleted.
    case existence
    case field(TaskField)
    /// A comment came or went. Identical ones are told apart by their order.
    case comment(TaskComment, occurrence: Int)
  }

  package let commit: CommitStamp
  /// As it is now, if it is still here.
  package internal(set) var task: TaskSummary
  package let subject: Subject
  package let from: String?
  package let to: String?
  /// The status that this left the task in, and since when, if it set one.
  let arrival: StatusTimeline.Arrival?

  /// `task`, `comment`, or a field's key.
  package var key: String {
    switch subject {
    case .existence: "task"
    case .field(let field): field.key
    case .comment: "comment"
    }
  }
}

extension Revision {
  /// A merge answers only for what none of its parents had.
  var entries: [LogEntry] {
    guard let result else { return [entry(.existence, from: task.name, to: nil)] }
    guard let old = parents.first else {
      let arrival = StatusTimeline.Arrival(status: result.status, time: result.datedStatus.changed)
      return [entry(.existence, from: nil, to: result.name, arrival: arrival)]
    }
    let fields = TaskField.differing(between: old, and: result).filter { field in
      !parents.dropFirst().contains { field.isSame(in: $0, and: result) }
    }
    let changed = fields.map { field in
      entry(
        .field(field), from: field.text(in: old), to: field.text(in: result),
        arrival: field == .status ? arrival(after: old) : nil)
    }
    let before = parents.map { Self.subjects(of: $0.comments) }
    let after = Self.subjects(of: result.comments)
    let added = after.without(before.flatMap { $0 })
    let removed = before[0].without(after).filter { subject in before.allSatisfy { $0.contains(subject) }
    }
    return changed + removed.map { entry($0, from: $0.commentText, to: nil) }
      + added.map { entry($0, from: nil, to: $0.commentText) }
  }

  /// The file knows best when the status changed, even after a squash; but not if it was changed by hand.
  private func arrival(after old: Task) -> StatusTimeline.Arrival {
    let isDated = task.datedStatus.changed != old.datedStatus.changed
    return StatusTimeline.Arrival(status: task.status, time: isDated ? task.datedStatus.changed : commit.time)
  }

  private func entry(
    _ subject: LogEntry.Subject, from: String?, to: String?, arrival: StatusTimeline.Arrival? = nil
  ) -> LogEntry {
    LogEntry(commit: commit, task: task.summary, subject: subject, from: from, to: to, arrival: arrival)
  }

  private static func subjects(of comments: [TaskComment]) -> [LogEntry.Subject] {
    comments.occurrences.map { .comment($0.element, occurrence: $0.ordinal) }
  }
}

extension LogEntry.Subject {
  fileprivate var commentText: String? {
    if case .comment(let comment, _) = self { comment.text } else { nil }
  }
}

extension [LogEntry] {
  /// Newest first. A cherry-pick or a squash may bring a change a second time, and only the first counts.
  var eachOnce: [LogEntry] {
    // A change that starts from where the commits before it left off is no repeat, whatever the clocks say.
    var values: [Place: [UInt8]?] = [:]
    var times: [Place: Timestamp] = [:]
    let marked = reversed().map { entry in
      let follows = values[entry.place].map { $0 == entry.value(entry.from) } ?? false
      // A change that follows another is the later one.
      let time =
        follows ? Swift.max(entry.commit.time, times[entry.place] ?? entry.commit.time) : entry.commit.time
      if follows || values[entry.place] == nil {
        values[entry.place] = .some(entry.value(entry.to))
        times[entry.place] = time
      }
      return (entry: entry, follows: follows, time: time)
    }
    values = [:]
    return marked.sorted { $0.time < $1.time }.filter { entry, follows, _ in
      values.updateValue(entry.value(entry.to), forKey: entry.place) != .some(entry.value(entry.to))
        || follows
    }.reversed().map(\.entry)
  }
}

private struct Place: Hashable {
  let task: UUID
  let subject: LogEntry.Subject
}

extension LogEntry {
  fileprivate var place: Place { Place(task: task.uuid, subject: subject) }

  /// Of a task itself, only whether it is there counts.
  fileprivate func value(_ text: String?) -> [UInt8]? {
    text.map { subject == .existence ? [] : Array($0.utf8) }
  }
}
