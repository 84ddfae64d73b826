import TransitBase

/// Someone's hold on a task, which all worktrees and clones see whatever their copy of the task says.
///
/// It starts as a lease. Once the work is handed off or finished, it is a record of that.
package struct Claim: Equatable, Sendable {
  package enum State: Equatable, Sendable {
    case lease(until: Timestamp)
    case record(Status, since: Timestamp)
  }

  /// Where and when claims are looked at.
  package struct Viewpoint: Sendable {
    package let checkout: String
    package let now: Timestamp

    package let sightings: [UUID: Sighting]

    package init(checkout: String, now: Timestamp, sightings: [UUID: Sighting] = [:]) {
      self.checkout = checkout
      self.now = now
      self.sightings = sightings
    }
  }

  /// When this clone first saw a lease that is dated in its future.
  package struct Sighting: Equatable, Sendable {
    package let taken: Timestamp
    package let seen: Timestamp

    package init(taken: Timestamp, seen: Timestamp) {
      self.taken = taken
      self.seen = seen
    }
  }

  package static let longestLength = Span(seconds: 30 * Timestamp.secondsPerDay)
  package static let standardLength = Span(seconds: 2 * 3600)
  /// How long a claim that no longer matters here is kept for checkouts that lag behind.
  private static let memory = 90 * Timestamp.secondsPerDay

  package let task: UUID
  package var holder: String
  /// Nil on a detached HEAD.
  package var branch: String?
  package var state: State
  package var checkout = ""
  package var taken: Timestamp
  /// The status that the task was taken from, and the time at which it got that.
  package var origin = Status.idea
  package var basis: Timestamp
  /// When it was handed off for review before this lease. That outlasts the lease.
  package var earlierReview: Timestamp?
  /// Whether only this clone knows of it.
  package var isLocal = false

  package init(task: UUID, holder: String, state: State, taken: Timestamp, basis: Timestamp) {
    self.task = task
    self.holder = holder
    self.state = state
    self.taken = taken
    self.basis = basis
  }

  package init(
    leasing task: TaskSummary, to holder: String, for length: Span, from here: Viewpoint,
    after earlier: Claim?
  ) {
    let resumed = task.status == .inProgress ? earlier : nil
    // Only a task that is started now is sure to get a time with a fraction, should it be handed off within the second.
    self.init(
      task: task.uuid, holder: holder,
      state: .lease(until: Timestamp(seconds: here.now.seconds + length.seconds)),
      taken: task.status == .inProgress ? here.now.wholeSeconds : here.now,
      basis: resumed?.basis ?? task.datedStatus.changed)
    checkout = here.checkout
    origin = resumed?.origin ?? task.status
    earlierReview = earlier?.recordedStatus == .readyForReview ? earlier?.time : earlier?.earlierReview
  }

  package var isLease: Bool { recordedStatus == nil }

  package func isHeld(by name: String) -> Bool { holder.folded == name.folded }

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

  /// The claim as it keeps others off this checkout's copy of the task; nil if it does not.
  package func inForce(on task: TaskSummary, from here: Viewpoint) -> Claim? {
    let changed = task.datedStatus.changed
    guard isLease else { return isAhead(of: task, from: here) ? self : nil }
    if case let end = end(from: here), here.now < end, !isAbsurd(on: task, from: here) {
      var lease = self
      lease.state = .lease(until: end)
      return isEnded(by: task, from: here) ? nil : lease
    }
    guard let earlierReview, changed < earlierReview else { return nil }
    var record = self
    record.state = .record(.readyForReview, since: earlierReview)
    return record
  }

  /// The sighting to remember of a lease that is dated in this clock's future, or was when it was first seen.
  package func sighting(from here: Viewpoint) -> Sighting? {
    if let known = here.sightings[task], known.taken == taken { return known }
    return isLease && taken > here.now ? Sighting(taken: taken, seen: here.now) : nil
  }

  /// When a lease ends by this clock. Where the clocks disagree only its length is sure, and counts from its sighting.
  package func end(from here: Viewpoint) -> Timestamp {
    guard let sighting = sighting(from: here) else { return time }
    return Timestamp(seconds: sighting.seen.seconds + Span(from: taken, to: time).seconds)
  }

  /// A lease dated further ahead than any can last holds nothing: clones that live for one job would each see it anew.
  private func isAbsurd(on task: TaskSummary, from here: Viewpoint) -> Bool {
    // If this clock is earlier than the task's creation, it may well be the wrong one.
    Span(from: here.now, to: taken) > Self.longestLength && here.now >= task.created
  }

  /// Whether a record says something that this copy of the task has not caught up with.
  private func isAhead(of task: TaskSummary, from here: Viewpoint) -> Bool {
    let changed = task.datedStatus.changed
    // The basis shows an untouched file for what it is, even where clocks disagree.
    if changed == basis { return basis != time }
    // A record from a clock that is fast cannot be compared with a change made by one that is right.
    let isSentBack = changed > basis && task.status != .inProgress
    return changed < time && !(isSentBack && changed <= here.now && here.now < time)
  }

  /// Whether the task has been handed off or finished since this lease was taken.
  package func isEnded(by task: TaskSummary, from here: Viewpoint) -> Bool {
    guard isLease, task.datedStatus.changed > basis, task.datedStatus.changed >= taken || taken > here.now
    else {
      return false
    }
    // From anyone but the holder, this status would put the task back in the queue while it is being worked on.
    if task.status == .readyForImplementation { return here.checkout == checkout }
    return task.status.endsWork
  }

  /// Ends a lease. A record is overruled, and with it whatever any branch has said of the task so far.
  package mutating func release(inForce claim: Claim, at now: Timestamp) {
    if !claim.isLease {
      basis = max(now, claim.time)
      earlierReview = nil
    }
    // A lease of no length has ended by every clock.
    state = .lease(until: min(now, taken).wholeSeconds)
  }

  /// A task that was left in progress when its lease ran out is to be had again as what it was before.
  package func freeStatus(of task: TaskSummary) -> Status {
    isLease && task.status == .inProgress ? origin : task.status
  }

  package func isWorthKeeping(for task: TaskSummary?, from here: Viewpoint) -> Bool {
    here.now.seconds - time.seconds < Self.memory || task.flatMap { inForce(on: $0, from: here) } != nil
  }

  package func refusal(for task: TaskSummary, remedy: Message) -> TransitError {
    let place = branch.map { " on the branch \($0)" } ?? ""
    let cause =
      recordedStatus.map {
        "\(task.handle) is \($0.rawValue)\(place), by \(holder.quoted) since \(time.wholeSeconds), but this checkout does not have that change yet."
      }
      ?? "\(task.handle) is claimed by \(holder.quoted)\(place) until \(time.wholeSeconds)."
    return TransitError(.alreadyClaimed, cause, remedy: remedy)
  }
}
