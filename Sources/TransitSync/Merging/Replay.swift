import TransitBase
import TransitGit
import TransitStore
import TransitSystem

/// Makes the unpushed tracker commits again on top of the remote's, for a user who keeps history linear.
struct Replay {
  let workspace: Workspace
  let upstream: Upstream
  /// The git setting that asks for it.
  let setting: String

  /// Returns the last new commit. No branch moves.
  func run(_ ours: ObjectID, onto theirs: ObjectID, losses: inout [SyncLoss]) throws -> ObjectID {
    let repository = try workspace.repository()
    let commits = try repository.replayableCommits([ours.description, "^\(theirs)"])
    try requireReplayable(commits, ours: ours, theirs: theirs)
    var tip = theirs
    var replays: [(original: ObjectID, copy: ObjectID)] = []
    for commit in commits {
      let old = try repository.objects.tree(of: tip)
      let tree = try repository.objects.writeTree(
        old, setting: plainEdits(in: commit, on: tip) ?? merging(commit, onto: tip, losses: &losses))
      // As in a rebase, a commit whose change is there already is dropped.
      if tree == old,
        try commit.parents.map(repository.objects.tree) != [repository.objects.tree(of: commit.id)]
      {
        continue
      }
      tip = try repository.replay(
        commit, withTree: tree, onto: tip, by: workspace.identity(), signed: workspace.settings().signs())
      replays.append((commit.id, tip))
    }
    try repository.remember(replays: replays)
    return tip
  }

  /// The commit's files, if it only edits ones that the tip has left alone. That is usual, and needs no merge.
  private func plainEdits(in commit: Repository.ReplayableCommit, on tip: ObjectID) throws -> [ExactPath:
    TreeEntry?]?
  {
    let repository = try workspace.repository()
    guard let parent = commit.parents.first else { return nil }
    let trees = try Sides(base: parent, ours: commit.id, theirs: tip).map(repository.objects.tree)
    var edits: [ExactPath: TreeEntry?] = [:]
    for file in try repository.diffs(of: [commit.id], touching: []).flatMap(\.files) {
      let entries = try trees.map { try repository.objects.entry(at: file.path, in: $0) }
      guard entries.base != nil, entries.base == entries.theirs, entries.ours != nil else { return nil }
      edits[ExactPath(file.path)] = entries.ours
    }
    return edits
  }

  private func merging(_ commit: Repository.ReplayableCommit, onto tip: ObjectID, losses: inout [SyncLoss])
    throws -> [ExactPath: TreeEntry?]
  {
    var merge = FolderMerge(Sides(base: commit.parents.first, ours: commit.id, theirs: tip), in: workspace)
    defer { losses += merge.losses }
    return [ExactPath(try workspace.folderInRepository()): try merge.run()]
  }

  /// `git pull --rebase` drops the commits that were forced off the upstream. A sync would publish them again.
  func requireUpstreamNotRewritten(_ theirs: ObjectID) throws {
    let repository = try workspace.repository()
    guard
      let forkPoint = try repository.git.answer([
        "merge-base", "--fork-point", upstream.source.trackingRef, "HEAD",
      ]),
      try !repository.isAncestor(ObjectID(forkPoint), of: theirs)
    else { return }
    throw refusal("were removed from it by a forced push")
  }

  private func requireReplayable(_ commits: [Repository.ReplayableCommit], ours: ObjectID, theirs: ObjectID)
    throws
  {
    guard commits.allSatisfy({ $0.parents.count <= 1 }) else { throw refusal("include a merge") }
    for commit in commits
    where try SplitCommit(commit.id, of: workspace).code
      != SplitCommit(commit.parents.first, of: workspace).code
    {
      throw refusal("change files outside the tracker")
    }
    guard
      try workspace.repository().countCommits([ours.description, "^\(theirs)", "--not", "--remotes"])
        == commits.count
    else {
      throw refusal("have been pushed elsewhere")
    }
  }

  private func refusal(_ reason: String) -> TransitError {
    TransitError(
      .syncBlocked,
      "The setting \(setting) asks for linear history, but the commits that \(upstream.name) lacks \(reason). Nothing was changed.",
      remedy: "Run git pull --rebase, then \(.sync).")
  }
}
