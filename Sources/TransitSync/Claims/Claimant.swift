import TransitGit
import TransitModel
import TransitTracker

/// Someone who takes tasks and lets them go. Of all who race for one task, one wins.
package struct Claimant {
  private static let lengths = 1...(30 * Timestamp.secondsPerDay)

  private let tracker: Tracker
  private let name: String
  private let store: ClaimStore

  /// - Parameter isLocal: Keeps off only this clone's workers, and uses no network.
  package init(_ name: String?, isLocal: Bool, in tracker: Tracker) throws {
    (self.tracker, self.name) = (tracker, try Valid.name(name ?? tracker.userName(), of: "holder"))
    store = try ClaimStore(of: tracker, isLocal: isLocal)
  }

  /// Takes a lease on the task, or renews it, and starts the task.
  package func claim(_ reference: TaskReference, for length: String?) throws -> TaskOutcome {
    let task = try tracker.task(reference).task.summary
    guard !task.status.isTerminal else {
      throw TransitError(
        .invalidStatus, "\(task.handle) is \(task.status.rawValue).",
        remedy: "To work on it again, reopen it first: transit start \(task.handle)")
    }
    return try take(for: length) { claims in
      if let claim = claims[task.uuid], claim.holds(task, at: tracker.surroundings.now),
        !(claim.isLease && isHolder(of: claim))
      {
        throw claim.refusal(
          for: task,
          remedy: claim.isLease
            ? "Take another: transit next --claim --as \(name.shellWord)"
            : "Merge that first. To drop the record: transit release \(task.handle) --force")
      }
      return task
    }
  }

  /// Takes the best free task that a query finds: by default, of those ready for implementation.
  package func claimNext(_ original: TaskQuery, inAllProjects: Bool, for length: String?) throws
    -> TaskOutcome
  {
    var query = original
    if query.statuses.isEmpty { query.statuses = [.readyForImplementation] }
    return try take(for: length) { claims in
      guard
        let best = try NextTasks(query, inAllProjects: inAllProjects, claims: claims, in: tracker).tasks
          .first(where: { !$0.task.status.isTerminal })
      else {
        throw TransitError(
          .nothingToClaim,
          "No task that is \(query.statuses.map(\.rawValue).listed("or")) is free and unblocked.",
          remedy: "Get others' changes with transit sync, or name other statuses with -s.")
      }
      return best.task
    }
  }

  /// Returns the claim that ended; nil if there was none.
  package func release(_ reference: TaskReference, force: Bool) throws -> (task: TaskSummary, claim: Claim?) {
    let (task, now) = (try tracker.task(reference).task.summary, tracker.surroundings.now)
    var ended: Claim?
    try update { claims in
      ended = claims[task.uuid].flatMap { $0.holds(task, at: now) ? $0 : nil }
      guard let claim = ended else { return ClaimStore.tidying }
      guard force || (claim.isLease && isHolder(of: claim)) else {
        let own = claim.isLease ? "If that is you, add --as \(claim.holder.shellWord). " : ""
        throw claim.refusal(for: task, remedy: own + "To end it anyway, add --force.")
      }
      claims[task.uuid]?.state = .lease(until: now.wholeSeconds)
      return "Release \(task.handle)"
    }
    return (task, ended)
  }

  private func take(for typedLength: String?, choosing: (ClaimStore.Claims) throws -> TaskSummary) throws
    -> TaskOutcome
  {
    let (length, branch) = (try Self.length(typedLength), try tracker.repository().currentBranch())
    try tracker.requireNoGitOperation()
    var chosen: [TaskReference] = []
    try update { claims in
      let task = try choosing(claims)
      claims[task.uuid] = Claim(
        leasing: task, to: name, on: branch, for: length, at: tracker.surroundings.now,
        after: claims[task.uuid])
      claims[task.uuid]?.isLocal = store.isLocal
      chosen = [TaskReference(task.uuid)]
      return "Claim \(task.handle) for \(name)"
    }
    do {
      return try tracker.edit(chosen[0], TaskEdit(status: .inProgress))
    } catch {
      do { _ = try release(chosen[0], force: false) } catch {
        tracker.warn("The claim stands until it expires. \(TransitError(error))")
      }
      throw error
    }
  }

  private func update(_ change: (inout ClaimStore.Claims) throws -> String) throws {
    do {
      try store.update(change)
    } catch let failure as Remote.Failure {
      let refusal = TransitError(failure)
      throw TransitError(
        refusal.code, refusal.cause,
        remedy:
          "Try again, or keep off only this clone's workers with --local.")
    }
    if store.isLocal {
      tracker.warn("This counts only in this clone and its worktrees. Other clones will not know of it.")
    }
  }

  private func isHolder(of claim: Claim) -> Bool { claim.holder.folded == name.folded }

  private static func length(_ text: String?) throws -> Span {
    guard let text else { return Claim.standardLength }
    guard let span = Span(text), lengths.contains(span.seconds) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a length for a claim.",
        remedy: "Give one such as 30m, 2h or 1d, up to 30 days.")
    }
    return span
  }
}

extension Tracker {
  /// Whether this command has handed off or finished a claimed task. No other needs the network.
  package var hasEndedLease: Bool {
    !written.isEmpty
      && { claims in written.contains { claims[$0.uuid]?.isEnded(by: $0) == true } }(knownClaims())
  }

  /// Learns others' claims, and turns each lease whose work is over into a record.
  package func exchangeClaims() throws {
    let subject = { (_: inout ClaimStore.Claims) in ClaimStore.tidying }
    do {
      try ClaimStore(of: self).update(subject)
    } catch let failure as Remote.Failure {
      try ClaimStore(of: self, isLocal: true).update(subject)
      let refusal = TransitError(failure)
      throw TransitError(
        refusal.code, refusal.cause, remedy: "Other clones learn of finished work at the next claim or sync.")
    }
  }
}
