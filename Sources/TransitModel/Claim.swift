/// Someone's hold on a task, which all worktrees and clones see whatever their copy of the task says.
///
/// It starts as a lease. Once the work is handed off or finished, it is a record of that.
package struct Claim: Equatable, Sendable {
  package enum State: Equatable, Sendable {
    case lease(until: Timestamp)
    case record(Status, since: Timestamp)
  }

  package static let standardLength = Span(seconds: 2 * 3600)
  /// How long a claim that no longer matters here is kept for checkouts that lag behind.
  private static let memory = 90 * Timestamp.secondsPerDay

  package let task: UUID
  package let holder: String
  /// Nil on a detached HEAD.
  package var branch: String?
  package var state: State
  /// The status that the task was taken from, and the time of its last status change before the claim.
  package let origin: Status
  package let basis: Timestamp
  package let taken: Timestamp
  /// Whether only this clone knows of it.
  package var isLocal = false

  package init(
    task: UUID, holder: String, branch: String?, state: State, origin: Status, basis: Timestamp,
    taken: Timestamp
  ) {
    self.taken = taken
    (self.task, self.holder, self.branch, self.state, self.origin, self.basis) = (
      task, holder, branch, state, origin, basis
    )
  }

  package var isLease: Bool {
    if case .lease = state { true } else { false }
  }

  /// When a lease ends, or when a record's status was set.
  package var time: Timestamp {
    switch state {
    case .lease(let time), .record(_, let time): time
    }
  }

  package var recordedStatus: Status? {
    if case .record(let status, _) = state { status } else { nil }
  }

  /// `worker-1 on fix/login`, and for a record `done by worker-1 on fix/login`.
  package var summary: String {
    (recordedStatus.map { "\($0.rawValue) by " } ?? "") + holder + (branch.map { " on " + $0 } ?? "")
  }

  /// Whether it keeps others off the task, as this checkout has that.
  package func holds(_ task: TaskSummary, at now: Timestamp) -> Bool {
    if isLease { return now < time && !isEnded(by: task) }
    // The basis shows an untouched file for what it is, even where clocks disagree.
    return task.progress.changed < time || (task.progress.changed == basis && basis != time)
  }

  /// Whether the task has been handed off or finished since this lease was taken.
  package func isEnded(by task: TaskSummary) -> Bool {
    isLease && (task.status.isHandoff || task.status.isTerminal) && task.progress.changed > basis
      && task.progress.changed >= taken
  }

  /// A task that was left in progress when its lease ran out is to be had again as what it was before.
  package func freeStatus(of task: TaskSummary) -> Status {
    isLease && task.status == .inProgress ? origin : task.status
  }

  package func isWorthKeeping(for task: TaskSummary?, at now: Timestamp) -> Bool {
    now.seconds - time.seconds < Self.memory || task.map { holds($0, at: now) } == true
  }

  package func refusal(for task: TaskSummary, remedy: String) -> TransitError {
    let place = branch.map { " on \($0)" } ?? ""
    let cause =
      recordedStatus.map {
        "\(task.handle) is \($0.rawValue)\(place), by \(holder.quoted) since \(time.wholeSeconds), and this checkout has not caught up."
      }
      ?? "\(task.handle) is claimed by \(holder.quoted)\(place) until \(time.wholeSeconds)."
    return TransitError(.alreadyClaimed, cause, remedy: remedy)
  }
}

extension Claim {
  package init(
    leasing task: TaskSummary, to holder: String, on branch: String?, for length: Span, at now: Timestamp,
    after earlier: Claim?
  ) {
    // Only a task that is started now is sure to get a time with a fraction, should it be handed off within the second.
    self.init(
      task: task.uuid, holder: holder, branch: branch,
      state: .lease(until: Timestamp(seconds: now.seconds + length.seconds)),
      origin: earlier?.freeStatus(of: task) ?? task.status, basis: task.progress.changed,
      taken: task.status == .inProgress ? now.wholeSeconds : now)
  }
}
