import TransitBase
import TransitGit
import TransitStore
import TransitSystem

/// Makes a merge commit in the object store: the tracker by field, and the code as git would. No branch moves.
package struct CommitMerge {
  let workspace: Workspace
  /// What messages call the other side.
  let theirName: String
  /// A git setting that changes how code is merged, which only `git pull` can follow.
  let strategySetting: String?
  /// Whether the other side's code is only scaffolding, and is to be left out.
  let keepsOurCode: Bool

  package init(
    workspace: Workspace, theirName: String, strategySetting: String? = nil, keepsOurCode: Bool = false
  ) {
    self.workspace = workspace
    self.theirName = theirName
    self.strategySetting = strategySetting
    self.keepsOurCode = keepsOurCode
  }

  /// A commit that has both in its history: one of the two, where that will do.
  package func joining(_ ours: ObjectID, _ theirs: ObjectID, losses: inout [SyncLoss]) throws -> ObjectID {
    let repository = try workspace.repository()
    if try repository.isAncestor(theirs, of: ours) { return ours }
    if !keepsOurCode, try repository.isAncestor(ours, of: theirs) { return theirs }
    return try commit(merging: ours, theirs, signed: workspace.settings().signs(), losses: &losses)
  }

  func commit(merging ours: ObjectID, _ theirs: ObjectID, signed: Bool, losses: inout [SyncLoss])
    throws -> ObjectID
  {
    let repository = try workspace.repository()
    let base = try commonAncestor(ours, theirs)
    var folders = FolderMerge(Sides(base: base, ours: ours, theirs: theirs), in: workspace)
    let tree = try repository.objects.writeTree(
      mergedCode(base: base, ours, theirs),
      setting: [ExactPath(workspace.folderInRepository()): folders.run()])
    losses += folders.losses
    return try repository.committer(signed: signed).writeCommit(
      tree: tree, parents: [ours, theirs], message: "Merge \(theirName)\n", by: workspace.identity())
  }

  /// Where histories cross there are several, and as in git, their own merge serves.
  private func commonAncestor(_ ours: ObjectID, _ theirs: ObjectID) throws -> ObjectID? {
    var settledBefore: [SyncLoss] = []
    return try workspace.repository().mergeBases(ours, theirs).sorted { $0.description < $1.description }
      .reduce(nil) { merged, next in
        try merged.map { try commit(merging: $0, next, signed: false, losses: &settledBefore) } ?? next
      }
  }

  private func mergedCode(base: ObjectID?, _ ours: ObjectID, _ theirs: ObjectID) throws -> ObjectID {
    let repository = try workspace.repository()
    let old = try SplitCommit(base, of: workspace).code
    let ourCode = try SplitCommit(ours, of: workspace).code
    let theirCode = try SplitCommit(theirs, of: workspace).code
    if keepsOurCode { return ourCode }
    if ourCode == old { return theirCode }
    if theirCode == old || theirCode == ourCode { return ourCode }
    if let setting = strategySetting {
      throw TransitError(
        .syncBlocked,
        "Both sides changed code, and \(setting) says how git is to merge that. Nothing was merged.",
        remedy: "Run \(workspace.gitCommand) pull --no-rebase, then \(.sync).")
    }
    // Git is shown the two sides without the tracker, so that only the code can conflict.
    let sides = try [(ourCode, ours), (theirCode, theirs)].map { code, parent in
      try repository.objects.writeCommit(
        tree: code, parents: [parent], message: "Code only\n", by: workspace.identity())
    }
    switch try repository.mergeTrees(sides[0], sides[1]) {
    case .merged(let tree): return tree
    case .conflicts(let paths):
      throw TransitError(
        .syncBlocked,
        "Your commits and \(theirName) conflict in \(paths.listedBriefly). Nothing was merged.",
        remedy: "Run \(workspace.gitCommand) pull --no-rebase, resolve the conflict, then \(.sync).")
    }
  }
}
