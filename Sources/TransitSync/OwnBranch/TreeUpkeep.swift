import TransitBase
import TransitGit
import TransitStore
import TransitSystem

/// Keeps a task tree in step with what other programs do to its branch. It uses no network, and starts git only if a
/// ref has moved.
package struct TreeUpkeep {
  /// The remotes' tips when they were last looked into.
  private static let handledNote = "handled-tips"

  private let workspace: Workspace
  private let tree: TaskWorkTree
  private let purpose: Workspace.Purpose

  /// Nil where there is no tree to keep.
  package init?(of workspace: Workspace, for purpose: Workspace.Purpose) {
    guard let ownBranch = workspace.ownBranch, !ownBranch.isCopy else { return nil }
    self.workspace = workspace
    self.purpose = purpose
    tree = ownBranch.tree
  }

  /// jj and `git update-ref` move the branch from under the tree. This merges the two, and puts HEAD on the branch again.
  package func reattach() throws {
    guard try strayCommit() != nil else { return }
    do {
      try locked { lock in
        if let commit = try strayCommit() { try reattach(from: commit, holding: lock) }
      }
    } catch  where purpose == .reading {
      workspace.warn(
        "The tasks' branch has moved, so this output may be out of date. \(TransitError(error).message)")
    }
  }

  /// Merges what a plain `git fetch` has brought. The command can go on without that, so a failure is a warning.
  package func takeFetched() {
    do {
      let tips = try tree.tips()
      guard try tree.note(Self.handledNote) ?? "" != tips.remoteMark else { return }
      if tips.remote.values.allSatisfy({ $0 == tips.local }) {
        return tree.keep(tips.remoteMark, as: Self.handledNote)
      }
      try locked { lock in
        try mergeFetched(holding: lock)
        tree.keep(tips.remoteMark, as: Self.handledNote)
      }
    } catch {
      workspace.warn("Task changes have been fetched that are not shown yet. \(TransitError(error).message)")
    }
  }

  /// Where the files are, if that is not at the branch's tip.
  private func strayCommit() throws -> ObjectID? {
    let position = try tree.workTree.position()
    guard let branch = position.branch else { return position.commit }
    guard branch == tree.branch.name else {
      throw TransitError(
        .repositoryBusy, "The tasks' work tree has been switched to the branch \(branch.quoted).",
        remedy: "Switch it back: \(workspace.gitCommand) switch \(tree.branch.name)")
    }
    return try position.commit == tree.tips().local ? nil : position.commit
  }

  /// Does nothing while the user is in the middle of a merge or a rebase of their own in the tree.
  private func locked(_ body: (FileLock) throws -> Void) throws {
    guard try purpose == .writing || Folder(tree.commonDirectory).isOwnedByUser else {
      throw TransitError(
        .systemFailed, "The repository belongs to another user.",
        remedy: "Run any transit command as the repository's owner.")
    }
    try Writer(for: workspace, committing: .always).transact(evenDuringGitOperation: true) { transaction in
      let repository = try workspace.repository()
      if try repository.operationInProgress() == nil, try !repository.isInsideUnfinishedCommit() {
        try body(transaction.lock)
      }
    }
    try workspace.reloadConfig()
  }

  private func reattach(from stray: ObjectID, holding lock: FileLock) throws {
    let repository = try workspace.repository()
    guard let tip = try tree.tips().local else { return }
    guard try !tree.holdsCode([tip.description, "^\(stray)"], in: repository) else {
      throw TransitError(
        .repositoryBusy, "The tasks' branch, \(tree.branch.name), has been moved to a commit of code.",
        remedy:
          "Switch any checkout away from it, and move it back: git update-ref \(tree.branch.ref) \(stray)")
    }
    var losses: [SyncLoss] = []
    let joined = try CommitMerge(workspace: workspace, theirName: tree.branch.name).joining(
      stray, tip, losses: &losses)
    try repository.git.change(["update-ref", "--no-deref", "-m", "reattach", "HEAD", stray.description])
    let blocked = try WorkTreeUpdate(in: repository, holding: lock).reset(
      branch: tree.branch.name, from: stray, to: joined)
    guard blocked.isEmpty else {
      throw TransitError(
        .syncBlocked,
        "Another program has moved \(tree.branch.name), and uncommitted changes to \(blocked.listedBriefly) are in the way.",
        remedy: "Commit them: \(workspace.gitCommand) add --all && \(workspace.gitCommand) commit")
    }
    warn(of: losses)
  }

  private func mergeFetched(holding lock: FileLock) throws {
    let repository = try workspace.repository()
    guard let upstream = try Upstream(of: workspace),
      let theirs = try upstream.source.lastSeen(in: repository)
    else { return }
    if purpose == .reading, try workspace.settings().signs(), let ours = try tree.tips().local,
      try !repository.isAncestor(ours, of: theirs), try !repository.isAncestor(theirs, of: ours)
    {
      // Signing may ask for a passphrase, which a mere read must never do.
      throw TransitError(.syncBlocked, "Merging them needs a signed commit.", remedy: "Run \(.sync).")
    }
    let merge = BranchMerge(workspace: workspace, upstream: upstream, takesCode: true, lock: lock)
    warn(of: try merge.run(bringing: theirs).losses)
  }

  private func warn(of losses: [SyncLoss]) {
    for loss in losses {
      workspace.warn("\(loss.owner) was changed on both sides: \(loss.loss.description.excerpt(200))")
    }
  }
}
