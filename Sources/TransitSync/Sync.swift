import TransitCounter
import TransitGit
import TransitModel
import TransitSystem
import TransitTracker

/// What a sync did. One that stops part of the way has still done this much.
package struct SyncReport {
  package var upstream = ""
  package var recorded = Recording.empty
  package var received: [TaskChange] = []
  package var losses: [SyncLoss] = []
  package var numbered: [TaskChange] = []
  package var sent: [TaskChange] = []
  package var commitsReceived = 0
  package var commitsSent = 0
  package var createdBranch = false
  /// Commits of code alone that were left unpushed.
  package var commitsHeld = 0
}

/// Commit, fetch, merge, number, push; and again if another clone pushed in between.
package final class Sync {
  package private(set) var report = SyncReport()
  package var publishesCode = false
  /// Whether a person at a terminal can type a password.
  package var mayPrompt = false

  private let tracker: Tracker
  private var isAutomatic = false

  package init(_ tracker: Tracker) { self.tracker = tracker }

  package func run() throws {
    try tracker.stateFolder().withLock(Self.lock, runAndLog)
  }

  /// The sync that follows a write: it leaves uncommitted edits alone, and never brings in code.
  package func runAutomatically() throws {
    isAutomatic = true
    try tracker.stateFolder().withLockUnlessQueued(Self.lock, runAndLog)
  }

  private static let lock = "sync.lock"

  private func runAndLog() throws {
    try requireRemote()
    do {
      try exchange(with: requireUpstream())
    } catch {
      SyncLog(of: tracker).record(failure: TransitError(error))
      throw error
    }
    SyncLog(of: tracker).record(failure: nil)
  }

  private func requireRemote() throws {
    try tracker.settings().requireSyncOn()
    guard try tracker.remoteName() != nil else {
      let isSwitchedOff = try tracker.settings()[.remote] != nil
      throw TransitError(
        .noRemote, "There is no remote to sync with.",
        remedy: isSwitchedOff
          ? "The setting says none. To undo that: transit config remote --unset"
          : "Add one: git remote add origin URL")
    }
  }

  private func requireUpstream() throws -> Upstream {
    try tracker.requireNoGitOperation()
    guard let upstream = try Upstream(of: tracker) else {
      throw TransitError(
        .syncBlocked, "HEAD is detached, so there is no branch to sync.",
        remedy: "Switch to one: git switch BRANCH")
    }
    try upstream.requireMatchingNames()
    return upstream
  }

  private func exchange(with upstream: Upstream) throws {
    report.upstream = upstream.name
    tracker.mustCommit = true
    var remote = Remote(
      upstream.remote, of: try tracker.repository(), patience: .silence(try tracker.settings().timeout()))
    remote.mayPrompt = mayPrompt
    if !isAutomatic { report.recorded = try tracker.recordHandEdits(givingNumbers: false) }
    var theirs = try fetch(upstream, from: remote)
    try tracker.forgetBeingOffline()
    var backoff = Backoff(forMilliseconds: 120_000)
    var refusals = 0
    while true {
      if let theirs, try merge(theirs, from: upstream), !isAutomatic {
        // Plain git may have left what came in incomplete: a status without dates, a note, or a copy.
        report.recorded.append(try tracker.recordHandEdits(givingNumbers: false))
      }
      report.numbered += tracker.giveNumbersIfPossible(on: .syncing(remote)).map(\.change)
      guard let reason = try push(to: upstream, at: theirs, through: remote) else {
        exchangeClaims(with: remote)
        return try upstream.remember()
      }
      let previous = theirs
      theirs = try fetch(upstream, from: remote)
      if theirs == previous { refusals += 1 }
      guard theirs != previous || Remote.mayBeRace(reason, refusals: refusals), backoff.wait() else {
        throw TransitError(
          .remoteRefused, "\(upstream.name) refused the push: \(reason.excerpt(300)).",
          remedy: "If the branch is protected, sync from another branch and open a pull request.")
      }
    }
  }

  /// The tasks are in step whatever happens here.
  private func exchangeClaims(with remote: Remote) {
    do {
      let store = try ClaimStore(of: tracker, fetchedFrom: remote)
      if try store.exists() { try store.update { _ in ClaimStore.tidying } }
    } catch {
      tracker.warn("Claims were not exchanged. \(TransitError(error))")
    }
  }

  /// Fetches the branch, the counter and the claims in one go, and returns the branch's tip if the remote has it.
  private func fetch(_ upstream: Upstream, from remote: Remote) throws -> ObjectID? {
    let counter =
      try tracker.counter(remote: remote).log.refspecs + ClaimStore(of: tracker, fetchedFrom: remote).refspecs
    do {
      try remote.fetch(["+\(upstream.remoteRef):\(upstream.trackingRef)"] + counter)
      return try upstream.lastSeen()
    } catch let failure as Remote.Failure where failure.kind == .missingRef {
      try remote.fetch(counter)
      return nil
    }
  }

  /// Returns whether anything came in.
  private func merge(_ theirs: ObjectID, from upstream: Upstream) throws -> Bool {
    try tracker.changing {
      let repository = try tracker.repository()
      guard try repository.currentBranch() == upstream.branch else {
        throw TransitError(
          .syncBlocked, "The branch was switched during the sync.", remedy: "Run transit sync again.")
      }
      let count = try repository.countCommits(["--ignore-missing", theirs.description, "^HEAD"])
      let (changes, losses) = try BranchMerge(tracker: tracker, upstream: upstream, takesCode: !isAutomatic)
        .run(bringing: theirs)
      report.commitsReceived += count
      report.received += changes
      report.losses += losses
      // What came in may have moved the counter's ref, or raised the format.
      try tracker.reloadConfig()
      if changes.contains(where: { $0.before?.plan.blockers ?? [] != $0.after.plan.blockers }) {
        tracker.warnOfCycles(in: Dependencies(try tracker.tasks(matching: TaskQuery()).tasks))
      }
      return count > 0
    }
  }

  /// Returns the remote's reason if it rejects the push.
  private func push(to upstream: Upstream, at theirs: ObjectID?, through remote: Remote) throws -> String? {
    let repository = try tracker.repository()
    guard let head = try repository.objects.resolve("refs/heads/" + upstream.branch), head != theirs else {
      return nil
    }
    let unpushed = upstream.unpushed(head.description, remoteTip: theirs)
    let count = try repository.countCommits(unpushed)
    if !publishesCode, case let code = try upstream.codeTouched(by: unpushed), !code.isEmpty {
      report.commitsHeld = count
      guard try repository.countCommits(unpushed, touching: [tracker.folderInRepository()]) > 0 else {
        return nil
      }
      throw TransitError(
        .unpublishedCode,
        "Your task changes were not pushed, because commits that change \(code.listedBriefly) would go with them.",
        remedy: "To publish both: transit sync --with-code")
    }
    // The remote has just answered, and a pre-push hook may take its time in silence.
    var patient = remote
    patient.patience = .silence(
      max(
        try tracker.settings().timeout(),
        try Path.exists(Path.join(repository.hooksDirectory(), "pre-push")) ? 3_600_000 : 0))
    if case .rejected(let reason) = try patient.push(head, to: upstream.remoteRef, runningHooks: true) {
      return reason
    }
    if let reason = try patient.pushToOtherAddresses(head, to: upstream.remoteRef) {
      tracker.warn("Another URL of \(upstream.remote) did not take the push: \(reason.excerpt(300))")
    }
    try repository.git.change(["update-ref", "-m", "transit sync", upstream.trackingRef, head.description])
    (report.commitsSent, report.createdBranch) = (count, theirs == nil)
    let published =
      try theirs ?? repository.newestCommit(of: head, onRemote: upstream.remote, besides: upstream.name)
    report.sent = try Snapshot(head, of: tracker).taskChanges(
      since: Snapshot(count == 0 ? head : published, of: tracker))
    return nil
  }
}
