import TransitBase
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// Commit, fetch, merge, number, push; and again if another clone pushed in between.
package final class Sync {
  package struct Options: Sendable {
    package var publishesCode = false
    /// Whether a person at a terminal can type a password.
    package var mayPrompt = false
    /// The sync that follows a write leaves uncommitted edits alone, and never brings in code.
    package var isAutomatic = false

    package init() {}
  }

  package private(set) var report = SyncReport()
  private let writer: Writer
  private let options: Options
  private var hasFetchedDefaultBranch = false

  package init(with writer: Writer, options: Options) {
    self.writer = writer
    self.options = options
  }

  private var workspace: Workspace { writer.workspace }

  package func run() throws {
    if options.isAutomatic { return try workspace.stateFolder().withLockUnlessQueued(Self.lock, runAndLog) }
    try runInTurn()
  }

  /// Like `run`, but it always waits for any other sync, and then does its own work.
  package func runInTurn() throws { try inTurn(runAndLog) }

  /// Only fetches and merges. It pushes nothing, and gives no number.
  package func receive() throws {
    try inTurn {
      try requireRemote()
      try logging(.fetch) {
        let upstream = try requireUpstream()
        let remote = try connect(to: upstream.source.remote)
        report.upstream = upstream.name
        if let theirs = try fetch(upstream, from: remote, isToPush: false) {
          _ = try merge(theirs, from: upstream)
        }
        try ClaimStore(of: workspace, fetchedFrom: remote).renewMirror()
      }
    }
  }

  /// If the setting is `auto`, starts that sync in a process of its own, so that no command waits for the network.
  package static func startIfAutomatic(in workspace: Workspace) throws -> DetachedProcess? {
    guard try workspace.settings().syncMode() == .auto, try workspace.remoteName() != nil else { return nil }
    return try workspace.environment.programs.command(["-C", workspace.site, "sync", "--automatic"])
      .startInBackground()
  }

  private static let lock = "sync.lock"
  /// Tells a hook which work tree is being synced. A second sync there would wait for the first for ever.
  private static let runningVariable = "TRANSIT_SYNCING"

  private func inTurn(_ body: () throws -> Void) throws {
    guard try ThisProcess.variable(Self.runningVariable) != workspace.repository().gitDirectory else {
      return workspace.warn("This sync was skipped, because it was started by a git hook of another sync.")
    }
    try workspace.stateFolder().withLock(Self.lock, body)
  }

  private func runAndLog() throws {
    try requireRemote()
    try logging(.sync) { try exchange(with: requireUpstream()) }
  }

  private func logging(_ attempt: SyncLog.Attempt, _ body: () throws -> Void) throws {
    do {
      try body()
      SyncLog(of: workspace).record(attempt, failure: nil)
    } catch {
      SyncLog(of: workspace).record(attempt, failure: TransitError(error))
      throw error
    }
  }

  private func requireRemote() throws {
    try workspace.settings().requireSyncOn()
    guard try workspace.remoteName() != nil else {
      let isSwitchedOff = try workspace.settings()[.remote] != nil
      throw TransitError(
        .noRemote, "There is no remote to sync with.",
        remedy: isSwitchedOff
          ? "The setting transit.remote is 'none'. To reset it: \(.resetSetting("remote"))"
          : "Add one: git remote add origin URL")
    }
  }

  private func requireUpstream() throws -> Upstream {
    try workspace.requireNoGitOperation()
    try workspace.requireNoUnfinishedCommit()
    guard try !workspace.repository().isManagedByJujutsu() else {
      throw TransitError(
        .syncBlocked, "This work tree belongs to jj, which has no current branch.",
        remedy: "Share tasks with jj git fetch and jj git push. To number new tasks: \(.commit)")
    }
    guard let upstream = try Upstream(of: workspace) else {
      throw TransitError(
        .syncBlocked, "HEAD is detached, so there is no branch to sync.",
        remedy: "Switch to one: git switch BRANCH")
    }
    try upstream.requireSyncable(remoteIsChosen: workspace.settings()[.remote] != nil)
    return upstream
  }

  private func exchange(with upstream: Upstream) throws {
    report.upstream = upstream.name
    report.destination = upstream.otherDestinationName
    let recorder = HandEditRecorder(with: writer)
    let remote = try connect(to: upstream.source.remote)
    if !options.isAutomatic { report.recorded = try recorder.recordWithoutNumbering() }
    var theirs = try fetch(upstream, from: remote)
    try workspace.forgetBeingOffline()
    var backoff = Backoff(forMilliseconds: 120_000)
    var refusals = 0
    while true {
      if let theirs, try merge(theirs, from: upstream), !options.isAutomatic {
        // Plain git may have left what came in incomplete: a status without dates, a note, or a copy.
        report.recorded.append(try recorder.recordWithoutNumbering())
      }
      report.numbered += Numbering(.syncing(remote), with: writer).runOrWarn().map(\.change)
      closeMergedTasks(on: remote)
      guard let reason = try push(upstream) ?? closeTasksOfPushedCode(upstream, to: remote) else {
        exchangeClaims(with: remote)
        return try upstream.remember()
      }
      let previous = theirs
      theirs = try fetch(upstream, from: remote)
      if theirs == previous { refusals += 1 }
      guard theirs != previous || Remote.mayBeRace(reason, refusals: refusals), backoff.wait() else {
        throw TransitError(
          .remoteRefused, "\(report.destination ?? upstream.name) refused the push: \(reason.excerpt(300)).",
          remedy: workspace.ownBranch == nil
            ? "If the branch is protected, sync from another branch and open a pull request."
            : "If the branch is protected, add a rule on the host that allows pushes to it.")
      }
    }
  }

  /// The next sync tries again, so a failure must not keep this one from pushing.
  private func closeMergedTasks(on remote: Remote) {
    do {
      guard let closer = CloseOnMerge(with: writer, remote: remote) else { return }
      // The setting may have come with this very merge.
      if !hasFetchedDefaultBranch { try remote.fetch([closer.refspec]) }
      // Nobody sees an automatic sync, so nobody who types `undo` means it.
      report.closed += try workspace.repository().committing(isOwnerless: options.isAutomatic, closer.run)
    } catch {
      workspace.warn("Tasks that merged commits fix could not be closed. \(TransitError(error).message)")
    }
  }

  /// Returns the remote's reason if it rejects the push that follows.
  private func closeTasksOfPushedCode(_ upstream: Upstream, to remote: Remote) throws -> String? {
    guard options.publishesCode, report.commitsSent > 0, workspace.ownBranch == nil else { return nil }
    let count = report.closed.count
    hasFetchedDefaultBranch = false
    closeMergedTasks(on: remote)
    return report.closed.count > count ? try push(upstream) : nil
  }

  /// The tasks are in step whatever happens here.
  private func exchangeClaims(with remote: Remote) {
    do {
      let store = try ClaimStore(of: workspace, fetchedFrom: remote)
      if try store.exists() { try store.tidy() }
    } catch {
      workspace.warn("Claims were not synced. \(TransitError(error).message)")
    }
  }

  /// Fetches the branch, the counter and the claims in one go, and returns the branch's tip if the remote has it.
  ///
  /// - Parameter isToPush: Whether the code's default branch is needed too, for tasks that it closes.
  private func fetch(_ upstream: Upstream, from remote: Remote, isToPush: Bool = true) throws -> ObjectID? {
    let counter =
      try workspace.counter(remote: remote).log.refspecs
      + ClaimStore(of: workspace, fetchedFrom: remote).refspecs
    let destination = upstream.likelyDestination
    BackgroundFetch(for: workspace)?.postpone()
    let closer = isToPush ? CloseOnMerge(with: writer, remote: remote) : nil
    let theirs = try fetch(
      upstream.source, along: counter + [closer?.refspec].compactMap { $0 }, from: remote,
      isExpected: upstream.isConfigured)
    hasFetchedDefaultBranch = closer != nil
    guard destination != upstream.source,
      let pushed = try fetch(
        destination, along: [], from: connect(to: destination.remote), isExpected: false),
      try workspace.repository().countCommits(
        ["--ignore-missing", pushed.description, "^HEAD"] + (theirs.map { ["^\($0)"] } ?? [])) > 0
    else { return theirs }
    throw TransitError(
      .syncBlocked,
      "\(destination.name), where this branch is pushed, has commits that this branch lacks. Nothing was merged.",
      remedy: "Bring them in: git pull \(destination.remote.shellWord) \(destination.branch.shellWord)")
  }

  /// - Parameter isExpected: Whether git's config says that the remote has the branch.
  private func fetch(_ branch: RemoteBranch, along others: [String], from remote: Remote, isExpected: Bool)
    throws -> ObjectID?
  {
    let repository = try workspace.repository()
    do {
      try remote.fetch([branch.refspec] + others)
      return try branch.lastSeen(in: repository)
    } catch let failure as Remote.Failure where failure.kind == .missingRef {
      let wasSeen = try branch.lastSeen(in: repository) != nil
      // A remote with no branch at all is new or was replaced, and is waiting for this one.
      // A tracker's own branch is never finished.
      guard
        try workspace.ownBranch != nil || !(wasSeen || isExpected)
          || remote.branchNames().allSatisfy({ $0.hasPrefix("transit/") })
      else {
        throw TransitError(
          .syncBlocked,
          "\(branch.name) no longer exists, perhaps because its pull request was merged. Nothing was pushed.",
          remedy:
            "Switch to another branch. To publish this one again: git push \(branch.remote.shellWord) HEAD:\(branch.branch.shellWord)"
        )
      }
      if wasSeen { try repository.git.change(["update-ref", "-d", branch.trackingRef]) }
      if !others.isEmpty { try remote.fetch(others) }
      return nil
    }
  }

  private func connect(to name: String) throws -> Remote {
    let repository = try workspace.repository()
    var remote = Remote(name, of: repository, patience: .silence(try workspace.settings().timeout()))
    remote.mayPrompt = options.mayPrompt
    remote.hookVariables = [Self.runningVariable: repository.gitDirectory]
    return remote
  }

  /// Returns whether anything came in.
  private func merge(_ theirs: ObjectID, from upstream: Upstream) throws -> Bool {
    try writer.transact { transaction in
      let repository = try workspace.repository()
      guard try repository.currentBranch() == upstream.branch else {
        throw TransitError(
          .syncBlocked, "The branch was switched during the sync.", remedy: "Run \(.sync) again.")
      }
      let count = try repository.countCommits(["--ignore-missing", theirs.description, "^HEAD"])
      let merge = BranchMerge(
        workspace: workspace, upstream: upstream,
        takesCode: !options.isAutomatic || workspace.ownBranch != nil, lock: transaction.lock)
      let (changes, losses) = try merge.run(bringing: theirs)
      report.commitsReceived += count
      report.received += changes
      report.losses += losses
      // What came in may have moved the counter's ref, or raised the format.
      try workspace.reloadConfig()
      if changes.contains(where: \.changesLinks) {
        try workspace.snapshot().warnOfCycles()
      }
      return count > 0
    }
  }

  /// Returns the remote's reason if it rejects the push.
  private func push(_ upstream: Upstream) throws -> String? {
    switch try BranchPush(workspace: workspace, upstream: upstream, publishesCode: options.publishesCode).run(
      connect: connect)
    {
    case .nothingToPush: break
    case .held(let commits): report.commitsHeld = commits
    case .rejected(let reason): return reason
    case .pushed(let commits, let changes, let isNewBranch):
      report.commitsSent += commits
      report.sent += changes
      report.createdBranch = report.createdBranch || isNewBranch
    }
    return nil
  }
}
