import TransitBase
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// Brings the remote's commits into the current branch: all of them, or with nothing changed.
struct BranchMerge {
  let workspace: Workspace
  let upstream: Upstream
  /// False refuses commits that touch anything outside the tracker.
  let takesCode: Bool
  /// The tracker's lock.
  let lock: FileLock

  func run(bringing theirs: ObjectID) throws -> (changes: [TaskChange], losses: [SyncLoss]) {
    let repository = try workspace.repository()
    let ours = try repository.objects.resolve("HEAD")
    let bases = try ours.map { try repository.mergeBases($0, theirs) } ?? []
    if ours != nil, let setting = try settings.linearHistorySetting {
      try Replay(workspace: workspace, upstream: upstream, setting: setting).requireUpstreamNotRewritten(
        theirs)
    }
    if bases == [theirs] { return ([], []) }
    guard
      try takesCode || repository.codeTouched(by: ["--ignore-missing", theirs.description, "^HEAD"]).isEmpty
    else {
      throw TransitError(
        .syncBlocked, "\(upstream.name) has new code, so it was fetched but not merged.",
        remedy: "Merge it: \(.sync)")
    }
    try requireUsableTracker(in: theirs, since: bases.first)
    if try settings.verifiesSignatures { try requireGoodSignature(on: theirs) }
    var losses: [SyncLoss] = []
    let blocked = try update(from: ours, with: theirs, bases: bases, losses: &losses)
    guard blocked.isEmpty else {
      throw TransitError(
        .syncBlocked,
        "Your uncommitted changes to \(blocked.listedBriefly) overlap what \(upstream.name) changed. Nothing was merged.",
        // The stash is shared with the code, where a task's file must never turn up.
        remedy: workspace.ownBranch == nil
          ? "Commit or stash them, then run \(.sync) again."
          : "Fix any of those files that cannot be read, then run \(.sync).")
    }
    let result = try SplitCommit(repository.objects.resolve("HEAD"), of: workspace)
    return (try result.taskChanges(since: SplitCommit(ours, of: workspace)), losses)
  }

  private var settings: PullSettings {
    get throws { PullSettings(forBranch: upstream.branch, in: try workspace.repository().config) }
  }

  /// Moves the branch, and returns the files whose local changes keep it from that.
  private func update(
    from ours: ObjectID?, with theirs: ObjectID, bases: [ObjectID], losses: inout [SyncLoss]
  ) throws -> [String] {
    let repository = try workspace.repository()
    let workTree = WorkTreeUpdate(in: repository, holding: lock)
    guard let ours else { return try workTree.fastForward(to: theirs) }
    let replays = try settings.linearHistorySetting != nil && bases != [ours]
    let tip = try newTip(from: ours, with: theirs, bases: bases, losses: &losses)
    let removed = try removedFiles(thatDifferBetween: ours, tip)
    if !removed.isEmpty { return removed }
    return try replays
      ? workTree.reset(branch: upstream.branch, from: ours, to: tip) : workTree.fastForward(to: tip)
  }

  private func newTip(from ours: ObjectID, with theirs: ObjectID, bases: [ObjectID], losses: inout [SyncLoss])
    throws -> ObjectID
  {
    let objects = try workspace.repository().objects
    // Two clones that both merged a change of nothing would trade merge commits for ever.
    let wantsMergeCommit =
      try settings.avoidsFastForward && objects.tree(of: ours) != objects.tree(of: theirs)
    if bases == [ours], !wantsMergeCommit { return theirs }
    if bases.isEmpty, workspace.ownBranch == nil { try requireJoinable(ours, theirs) }
    if let setting = try settings.linearHistorySetting {
      return try Replay(workspace: workspace, upstream: upstream, setting: setting).run(
        ours, onto: theirs, losses: &losses)
    }
    let signs = try workspace.settings().signs() || settings.signs
    let merge = CommitMerge(
      workspace: workspace, theirName: upstream.name, strategySetting: try settings.strategySetting)
    return try merge.commit(merging: ours, theirs, signed: signs, losses: &losses)
  }

  /// The tracker's files that were moved or deleted by hand, and not committed so. Git would bring one back without a word
  /// if the update changes it, and a file that was moved would then pass for a copy.
  private func removedFiles(thatDifferBetween ours: ObjectID, _ tip: ObjectID) throws -> [String] {
    let objects = try workspace.repository().objects
    let removed = try workspace.uncommittedPaths().filter { !workspace.folder.contains($0) }
    return try removed.map(workspace.pathInRepository).filter { path in
      guard let new = try objects.entry(at: path, in: objects.tree(of: tip)) else { return false }
      return try new != objects.entry(at: path, in: objects.tree(of: ours))
    }
  }

  private func requireGoodSignature(on commit: ObjectID) throws {
    guard try workspace.repository().log(["-1", "--format=%G?", commit.description, "--"]) != ["G"] else {
      return
    }
    throw TransitError(
      .syncBlocked,
      "Git is set to verify signatures, and \(upstream.name) has no valid signature. Nothing was merged.",
      remedy: "Look at it with git log --show-signature \(upstream.name).")
  }

  /// After such a merge this tracker would not open, and no later sync could bring the mend.
  private func requireUsableTracker(in theirs: ObjectID, since base: ObjectID?) throws {
    let objects = try workspace.repository().objects
    let path = try workspace.pathInRepository(Layout.config)
    let entries = try [base, theirs].map {
      try $0.flatMap { try objects.entry(at: path, in: objects.tree(of: $0)) }
    }
    guard entries[0] != entries[1] else { return }
    guard let entry = entries[1] else {
      throw TransitError(
        .syncBlocked, "The tracker was moved or removed on \(upstream.name). Nothing was merged.",
        remedy: "Get that change with \(workspace.gitCommand) pull.")
    }
    do {
      let config = try Workspace.config(
        from: workspace.read(blob: entry.id, at: Layout.config), shownAs: "\(upstream.name):\(path)")
      guard let branch = config.taskBranch else { return }
      throw TransitError(
        .syncBlocked,
        "On \(upstream.name), the tracker has moved to the branch \(branch.name). Nothing was merged.",
        remedy:
          "Get that change with git pull. If you have task changes that are not pushed, first move them to that branch: \(.migrateToBranch)"
      )
    } catch let problem as Problem {
      throw TransitError(
        .syncBlocked, "\(problem.refusal.cause) Nothing was merged.",
        remedy: "Fix the file on the remote, or here after \(workspace.gitCommand) pull.")
    }
  }

  /// Two trackers that were started apart can be joined. Two bodies of code, or a history that is only cut off, cannot.
  private func requireJoinable(_ ours: ObjectID, _ theirs: ObjectID) throws {
    let nothing = try SplitCommit(nil, of: workspace).code
    let isShallow = try !workspace.repository().shallowBoundary().isEmpty
    guard try isShallow || [ours, theirs].allSatisfy({ try SplitCommit($0, of: workspace).code != nothing })
    else {
      return
    }
    throw TransitError(
      .syncBlocked, "This branch and \(upstream.name) have no commit in common. Nothing was merged.",
      remedy: isShallow
        ? "Get the rest of the history: git fetch --unshallow"
        : "If they belong together: git pull --allow-unrelated-histories")
  }

}
