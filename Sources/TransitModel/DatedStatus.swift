import TransitBase

/// A task's status and the two times that move with it. Every status rule lives here.
package struct DatedStatus: Hashable, Sendable, BitwiseCopyable {
  package let status: Status
  package let changed: Timestamp
  package let completed: Timestamp?

  /// The values as a file states them, which may break the rules.
  package init(status: Status, changed: Timestamp, completed: Timestamp?) {
    self.status = status
    self.changed = changed
    self.completed = completed
  }

  package init(entering status: Status, at now: Timestamp) {
    self.init(
      status: status, changed: now.wholeSeconds, completed: status.isTerminal ? now.wholeSeconds : nil)
  }

  package func moved(to newStatus: Status, at now: Timestamp) -> DatedStatus {
    guard newStatus != status else { return self }
    let entered = DatedStatus(entering: newStatus, at: now)
    guard entered.changed.seconds <= changed.seconds else { return entered }
    // Merges and claims go by this time, so it must pass the one before: within one second, and whatever the clocks say.
    let distinct = max(now, Timestamp(milliseconds: changed.milliseconds + 1))
    return DatedStatus(status: newStatus, changed: distinct, completed: entered.completed)
  }

  /// Going back is a change like any other, except that a task finished once more keeps its old completion time.
  func returned(to old: DatedStatus, at now: Timestamp) -> DatedStatus {
    let moved = moved(to: old.status, at: now)
    return DatedStatus(
      status: moved.status, changed: moved.changed, completed: moved.completed.map { old.completed ?? $0 })
  }

  /// Applies the rules to values edited by hand. A time that the person typed stands.
  package func settled(after previous: DatedStatus?, at now: Timestamp) -> DatedStatus {
    guard let previous, previous.status != status else {
      return DatedStatus(
        status: status, changed: changed, completed: status.isTerminal ? completed ?? changed : nil)
    }
    let isUndated = changed == previous.changed
    let stamp = isUndated ? previous.moved(to: status, at: now).changed : changed
    let typedCompletion = completed == previous.completed ? nil : completed
    return DatedStatus(
      status: status, changed: stamp,
      completed: status.isTerminal ? typedCompletion ?? (isUndated ? now : changed).wholeSeconds : nil)
  }
}
