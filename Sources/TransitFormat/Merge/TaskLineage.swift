import TransitBase
import TransitModel

/// One side of a merge with its history, which can show that what looks like a conflict is none.
///
/// A squash, a cherry-pick or a second import brings a change twice, with no common commit to say so.
struct TaskLineage {
  let task: Task
  private let earlier: [Task]
  private let later: [Task]
  /// When the commit that gave it its status was made.
  private let statusCommitted: Timestamp?

  init(_ task: Task, history: SideHistory<Task>) {
    self.task = task
    earlier = history.earlier.map(\.version)
    statusCommitted =
      history.earlier.prefix { $0.version.datedStatus == task.datedStatus }.last?.committed
      ?? history.committed
    // A version that won a conflict has a value which was never made from this side's.
    later = history.later.filter { $0.mergeNotes.isSubset(of: task.mergeNotes) }
  }

  /// The fields that both sides changed, each in its own way. Lists are left out, since they merge as sets.
  static func conflicts(base: Task, _ one: Task, _ other: Task) -> [TaskField] {
    fieldsThatDiffer(one, other).filter { field in
      !field.isList && !field.isSameChange(in: base, and: one)
        && !field.isSameChange(in: base, and: other)
    }
  }

  /// This side's task, with the other's value in each field where history shows that to be the later one.
  func takingLaterValues(from other: TaskLineage, base: Task?) -> Task {
    let fields =
      base.map { base in
        Self.conflicts(base: base, task, other.task).filter {
          isOvertaken(by: other, in: $0, base: base) && !other.isOvertaken(by: self, in: $0, base: base)
        }
      } ?? Self.fieldsThatDiffer(task, other.task).filter { isOutdated(besides: other, in: $0) }
    var result = task
    for field in fields where !mergesWithLink(field) { field.copy(from: other.task, to: &result) }
    return result
  }

  /// A version of this side with the dates of a status that was committed without them, so that its time can be compared.
  func dating(_ version: Task, after base: Task) -> Task {
    guard let statusCommitted, version.status != base.status,
      version.datedStatus.changed == base.datedStatus.changed
    else { return version }
    var dated = version
    dated.datedStatus = version.datedStatus.settled(after: base.datedStatus, at: statusCommitted)
    return dated
  }

  /// A link's base and the labels must come from one merge. Taking either whole would look like an edit of the labels.
  private func mergesWithLink(_ field: TaskField) -> Bool {
    if case .metadata(let key) = field { return key.hasPrefix(IssueLink.baseKeyStart) }
    return field == .plan(.labels) && !task.issueLinks.isEmpty
  }

  private func isOvertaken(by other: TaskLineage, in field: TaskField, base: Task) -> Bool {
    let onlyWroteDates = ([task] + earlier).allSatisfy { $0.status == base.status }
    if field == .status, onlyWroteDates { return true }
    let ownValues = ([task] + later).filter { !field.isSameChange(in: $0, and: base) }
    return ([other.task] + other.earlier).contains { seen in
      ownValues.contains { field.isSameChange(in: $0, and: seen) }
    }
  }

  /// Without a base: whether the other side once had this value and has moved on, and not the other way round.
  private func isOutdated(besides other: TaskLineage, in field: TaskField) -> Bool {
    func hadValue(_ side: TaskLineage, of task: Task) -> Bool {
      side.earlier.contains { field.isSameChange(in: $0, and: task) }
    }
    if field == .status, task.plan.period != nil {
      if other.task.isOccurrenceOutliving(task) { return true }
      if task.isOccurrenceOutliving(other.task) { return false }
    }
    if hadValue(other, of: task) { return !hadValue(self, of: other.task) }
    // A source without dates gives each import its own time for the same status.
    guard field == .status, !task.hasMoved,
      ([other.task] + other.earlier).contains(where: { $0.status == task.status })
    else { return false }
    return other.task.hasMoved || other.task.datedStatus.changed < task.datedStatus.changed
  }

  /// The number is not among them: the ledger settles that.
  private static func fieldsThatDiffer(_ one: Task, _ other: Task) -> [TaskField] {
    ([.status] + TaskField.differing(between: one, and: other)).uniqued().filter {
      $0 != .number && !$0.isSameChange(in: one, and: other)
    }
  }
}

extension TaskField {
  /// Like `isSame`, but a status that was entered at another time is another change.
  fileprivate func isSameChange(in one: Task, and other: Task) -> Bool {
    self == .status ? one.datedStatus == other.datedStatus : isSame(in: one, and: other)
  }
}

extension Task {
  fileprivate var hasMoved: Bool { self.datedStatus.changed != self.created.wholeSeconds }

  /// For the next task of a series, which two clones have made apart. One's undo abandons only its own.
  fileprivate func isOccurrenceOutliving(_ other: Task) -> Bool {
    other.status == .abandoned && self.status != .abandoned
      && (hasMoved || self.created > other.datedStatus.changed)
  }

  fileprivate var mergeNotes: Set<TaskComment> {
    Set(comments.filter(\.isMergeNote))
  }
}
