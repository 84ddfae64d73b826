import TransitBase
import TransitGit
import TransitModel
import TransitStore

/// Someone who takes tasks and lets them go. Of all who race for one task, one wins.
package struct Claimant {
  private static let lengths = 1...Claim.longestLength.seconds

  private let writer: Writer
  private let name: String
  private let store: ClaimStore

  /// - Parameter isLocal: Keeps off only this clone's workers, and uses no network.
  package init(_ name: String?, isLocal: Bool, with writer: Writer) throws {
    self.writer = writer
    self.name = try Valid.name(name ?? writer.workspace.userName(), of: "holder")
    store = try ClaimStore(of: writer.workspace, isLocal: isLocal)
  }

  private var workspace: Workspace { writer.workspace }

  /// Takes a lease on the task, or renews it, and starts the task.
  package func claim(_ reference: TaskReference, for length: String?) throws -> TaskOutcome {
    try receiveNewestTasks()
    let task = try workspace.snapshot().task(reference).task.summary
    guard !task.status.isTerminal else {
      throw TransitError(
        .invalidStatus, "\(task.handle) is \(task.status.rawValue).",
        remedy: "To work on it again, reopen it first: \(.start(task: task.handle))")
    }
    return try take(for: length) { claims, snapshot in
      let known = claims[task.uuid]
      if let claim = known?.inForce(on: task, from: snapshot.viewpoint),
        !(claim.isLease && claim.isHeld(by: name))
      {
        throw claim.refusal(
          for: task,
          remedy: claim.isLease
            ? "Choose another task, or wait until the claim ends."
            : "Merge that change first, or discard the record of it: \(.forceRelease(task: task.handle))")
      }
      // A renewal that comes late must not take back the handoff.
      if let known, known.recordedStatus == .readyForReview, task.status == .readyForReview,
        known.isHeld(by: name)
      {
        throw TransitError(
          .invalidStatus, "\(name) has handed \(task.handle) off for review.",
          remedy: "To work on it again, start it and then claim it.")
      }
      if let refusal = try OtherBranches(workspace: workspace).firstUnfinished(
        of: [task], claims: claims, in: snapshot
      )
      .refusal {
        throw refusal
      }
      return task
    }
  }

  /// Takes the best free task that a query finds: by default, of those ready for implementation.
  package func claimNext(_ original: TaskQuery, inAllProjects: Bool, for length: String?) throws
    -> TaskOutcome
  {
    try receiveNewestTasks()
    var query = try workspace.snapshot().resolving(original).withStatuses(otherwise: [.readyForImplementation]
    )
    query.limit = nil
    if query.statuses.contains(.idea) {
      // Anyone can open an issue, so no agent is given one before a person has moved it on.
      query.require(.not(.all([.status([.idea]), .content(.linkedIssue(nil))])))
    }
    return try take(for: length) { claims, snapshot in
      let candidates = try NextTasks(query, inAllProjects: inAllProjects, claims: claims, in: snapshot).tasks
        .map(\.task)
      guard
        let best = try OtherBranches(workspace: workspace).firstUnfinished(
          of: candidates.filter { !$0.status.isTerminal }, claims: claims, in: snapshot
        ).task
      else {
        throw TransitError(
          .nothingToClaim,
          "No task that is \(query.statuses.map(\.rawValue).listed("or")) is free and unblocked.",
          remedy: "Get others' changes with \(.sync), or name other statuses with \(.argument(.status)).")
      }
      return best
    }
  }

  /// Returns the claim that ended; nil if there was none.
  package func release(_ reference: TaskReference, force: Bool) throws -> (task: TaskSummary, claim: Claim?) {
    let task = try workspace.snapshot().task(reference).task.summary
    let now = workspace.environment.now
    var ended: Claim?
    try update { claims, snapshot in
      ended = claims[task.uuid]?.inForce(on: task, from: snapshot.viewpoint)
      guard let claim = ended else { return ClaimStore.tidying }
      guard force || (claim.isLease && claim.isHeld(by: name)) else {
        let own: Message = claim.isLease ? "If that is you, add \(.argument(.holder(claim.holder))). " : ""
        throw claim.refusal(for: task, remedy: own + "To end it anyway, add \(.argument(.force)).")
      }
      claims[task.uuid]?.release(inForce: claim, at: now)
      return "Release \(task.handle)"
    }
    return (task, ended)
  }

  private func take(for typedLength: String?, choosing: (ClaimStore.Claims, Snapshot) throws -> TaskSummary)
    throws
    -> TaskOutcome
  {
    let length = try Self.length(typedLength)
    let branch = try workspace.checkout.branch()
    try workspace.requireNoGitOperation()
    var chosen: [TaskReference] = []
    try update(alsoFetching: OtherBranches(workspace: workspace).refspecs()) { claims, snapshot in
      let task = try choosing(claims, snapshot)
      if let earlier = claims[task.uuid], earlier.isLease, !earlier.isHeld(by: name),
        earlier.taken > workspace.environment.now, earlier.time > earlier.taken
      {
        workspace.warn(
          "\(earlier.holder.quoted) claimed \(task.handle) by a clock that said \(earlier.taken.wholeSeconds). That clock or this one is wrong."
        )
      }
      claims[task.uuid] = Claim(
        leasing: task, to: name, for: length, from: snapshot.viewpoint, after: claims[task.uuid])
      claims[task.uuid]?.branch = branch
      claims[task.uuid]?.isLocal = store.isLocal
      chosen = [TaskReference(task.uuid)]
      return "Claim \(task.handle) for \(name)"
    }
    do {
      let outcome = try writer.edit(chosen, TaskEdit(status: .inProgress))[0]
      publishStatus()
      return outcome
    } catch {
      do {
        _ = try release(chosen[0], force: false)
      } catch {
        workspace.warn("The claim stands until it expires. \(TransitError(error).message)")
      }
      throw error
    }
  }

  private func taskBranchSync() throws -> Sync? { try store.isLocal ? nil : Sync.ofOwnBranch(in: workspace) }

  private func receiveNewestTasks() throws {
    do {
      try taskBranchSync()?.receive()
    } catch let failure as Remote.Failure {
      throw Self.refusal(for: failure)
    } catch let refusal as TransitError where refusal.code == .syncBlocked {
      workspace.warn("The latest changes from other clones could not be fetched. \(refusal.message)")
    }
  }

  /// The claim holds whatever happens here.
  private func publishStatus() {
    do {
      if !writer.changes.commits.isEmpty { try taskBranchSync()?.runInTurn() }
    } catch {
      workspace.warn("Others see the claim, but not yet the status. \(TransitError(error).message)")
    }
  }

  private static func refusal(for failure: Remote.Failure) -> TransitError {
    let refusal = TransitError(failure)
    if failure.lacksSSHAgent { return refusal }
    return TransitError(
      refusal.code, refusal.cause,
      remedy:
        "Try again. With \(.argument(.local)) no remote is needed, but other clones will not see the change.")
  }

  private func update(
    alsoFetching others: [String] = [], _ change: ClaimStore.Change
  ) throws {
    do {
      try store.update(alsoFetching: others, change)
    } catch let failure as Remote.Failure {
      throw Self.refusal(for: failure)
    } catch let failure as GitError {
      workspace.warn("The remote may have accepted the change anyway. Running the command again is safe.")
      throw failure
    }
    if try workspace.remoteName() == nil, try workspace.unchosenRemoteProblem() != nil {
      workspace.warn(
        "No remote is chosen, so other clones will not see this change. Choose one: \(.changeSetting("remote", to: "NAME"))"
      )
    }
    if store.isLocal {
      workspace.warn(
        "This change applies only to this clone and its worktrees. Other clones will not see it.")
    }
  }

  private static func length(_ text: String?) throws -> Span {
    guard let text else { return Claim.standardLength }
    guard let span = Span(text), lengths.contains(span.seconds) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a valid duration for a claim.",
        remedy: "Use a duration such as 30m, 2h or 1d, up to 30 days.")
    }
    return span
  }
}
