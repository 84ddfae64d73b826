import TransitGit
import TransitModel
import TransitSystem
import TransitTracker

/// Makes the unpushed tracker commits again on top of the remote's, for a user who keeps history linear.
struct Replay {
  let tracker: Tracker
  let upstream: Upstream
  /// The git setting that asks for it.
  let setting: String

  /// Returns the last new commit. No branch moves.
  func run(_ ours: ObjectID, onto theirs: ObjectID, losses: inout [SyncLoss]) throws -> ObjectID {
    let repository = try tracker.repository()
    let commits = try repository.replayableCommits([ours.description, "^\(theirs)"])
    try requireReplayable(commits, ours: ours, theirs: theirs)
    var tip = theirs
    var replays: [(original: ObjectID, copy: ObjectID)] = []
    for commit in commits {
      var merge = FolderMerge(Sides(base: commit.parents.first, ours: commit.id, theirs: tip), in: tracker)
      let old = try repository.objects.tree(of: tip)
      let tree = try repository.objects.writeTree(
        old, setting: [ExactPath(tracker.folderInRepository()): merge.run()])
      losses += merge.losses
      // As in a rebase, a commit whose change is there already is dropped.
      if tree == old,
        try commit.parents.map(repository.objects.tree) != [repository.objects.tree(of: commit.id)]
      {
        continue
      }
      tip = try repository.replay(
        commit, withTree: tree, onto: tip, by: tracker.identity(), signed: tracker.settings().signs())
      replays.append((commit.id, tip))
    }
    try repository.remember(replays: replays)
    return tip
  }

  private func requireReplayable(_ commits: [Repository.ReplayableCommit], ours: ObjectID, theirs: ObjectID)
    throws
  {
    guard commits.allSatisfy({ $0.parents.count <= 1 }) else { throw refusal("include a merge") }
    for commit in commits
    where try Snapshot(commit.id, of: tracker).code != Snapshot(commit.parents.first, of: tracker).code {
      throw refusal("change files outside the tracker")
    }
    guard
      try tracker.repository().countCommits([ours.description, "^\(theirs)", "--not", "--remotes"])
        == commits.count
    else {
      throw refusal("have been pushed elsewhere")
    }
  }

  private func refusal(_ reason: String) -> TransitError {
    TransitError(
      .syncBlocked,
      "The setting \(setting) asks for linear history, but the commits that \(upstream.name) lacks \(reason). Nothing was changed.",
      remedy: "Run git pull --rebase, then transit sync.")
  }
}
