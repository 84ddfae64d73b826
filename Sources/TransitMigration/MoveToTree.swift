import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSync
import TransitSystem

/// Moves a tracker from its own branch into the current branch of the code, with the commits that it has made since.
///
/// The tracker's branch is not deleted, since any clone's sync would bring it back. It gets a last commit that says where
/// the tasks went.
package struct MoveToTree {
  private let code: CodeCheckout

  package init(at location: TrackerLocation, environment: Environment) throws {
    code = try CodeCheckout(at: location, environment: environment)
    if location.tree != nil { return }
    guard let tip = try tree.knownTip(in: repository), try isRetired(at: tip) else {
      throw TransitError(
        .invalidInput, "The tasks are already kept with the code.",
        remedy: "To move them to their own branch: \(.migrateToBranch)")
    }
    try tree.requireTracker(at: tip, for: code.home, in: repository)
  }

  private var tree: TaskWorkTree { code.tree }

  private var repository: Repository { code.repository }

  /// What `run` would do, as far as this clone knows. It writes nothing.
  package func plan() throws -> MigrationReport {
    guard let role = try code.role(), try repository.currentBranch() != nil else {
      throw TransitError(
        .invalidInput,
        "The tasks would move to the current branch, but it lacks the .transit/config.yml that points to them.",
        remedy: "Switch to the code's main branch.")
    }
    var report = MigrationReport(placement: .tree, branch: tree.branch.name)
    let tip = try tree.knownTip(in: repository)
    report.isMove = try tip.map(isRetired) != true
    if !report.isMove {
      let names = [tree.branch.name, tree.source(in: repository.config)?.name]
      report.folded = try LateEdits(under: Layout.folderName, in: repository).find(
        on: repository.allBranches().filter { names.contains($0.name) },
        lackingFrom: .init(behind: code.head(), folder: code.folder))
    }
    report.changesCode = role == .marker || report.isMove || !report.folded.isEmpty
    return report
  }

  package func run() throws -> MigrationReport {
    _ = try plan()
    let workspace = try code.branchWorkspace()
    _ = try workspace.identity()
    try TreeUpkeep(of: workspace, for: .writing)?.reattach()
    try workspace.recordHandEdits()
    // Whatever others have pushed must come along, so here a failure is a refusal.
    try Sync.ofOwnBranch(in: workspace)?.receive()
    // Numbers and closes that came only with the last sync would stay behind on the branch.
    if try !tree.tips().remote.isEmpty { try Sync.ofOwnBranch(in: workspace)?.runInTurn() }
    let losses = try foldStrayFiles(into: workspace)
    var report = try plan()
    report.losses = losses

    let own = try code.ownWorkspace()
    try Writer(for: own, committing: .always).transact { codeTransaction in
      try Writer(for: workspace, committing: .always).transact { branchTransaction in
        let commit = try commitOfReturn(from: workspace.head(), in: own, losses: &report.losses)
        try own.advance(to: commit, holding: codeTransaction.lock)
        if !tree.isRetired {
          try workspace.advance(to: commitOfRetirement(in: workspace), holding: branchTransaction.lock)
        }
      }
    }
    do {
      if try tree.tips().remote.isEmpty == false { try Sync.ofOwnBranch(in: workspace)?.runInTurn() }
    } catch {
      workspace.warn(
        "Other clones do not know of the move yet. \(TransitError(error).cause) Run this again later: \(.migrateToTree)"
      )
    }
    if case let leftOut = try tree.uncommittedFiles(), !leftOut.isEmpty {
      workspace.warn(
        "Not moved, because they were never committed: \(leftOut.map(code.environment.display).listedBriefly)."
      )
    }
    return report
  }

  private func isRetired(at tip: ObjectID) throws -> Bool {
    try TaskBranchCommit(tip, in: repository).isRetired
  }

  /// The branch's new commits are copied onto the code's own commits of the tracker, which thus keep their names.
  private func commitOfReturn(from tip: ObjectID, in own: Workspace, losses: inout [SyncLoss]) throws
    -> ObjectID
  {
    let head = try code.head()
    let source = try code.branchHistory(behind: [tip])
    var copy = HistoryCopy(
      into: try code.history(behind: [head]), at: code.folder, onto: head, in: repository)
    try copy.copy(source, progress: code.reportProgress)
    guard let copied = copy.counterparts(of: tip).first, let folder = source.folders[tip] else {
      throw TransitError(
        .noTracker, "\(tree.branch.name) holds no tracker.",
        remedy: "See what became of it: git log \(tree.branch.name)")
    }
    guard try code.role() == .marker else {
      return try CommitMerge(workspace: own, theirName: tree.branch.name, keepsOurCode: true).joining(
        head, copied, losses: &losses)
    }
    // Even where the copy is an ancestor, it is named as a parent: `git log` then follows the files there, past the marker.
    return try code.commit(
      folder: folder, parents: [head, copied], message: "Move the tasks back from \(tree.branch.name)\n",
      in: own)
  }

  /// Task files beside the marker would be replaced. They are there, for one, where a merge has brought the marker back.
  private func foldStrayFiles(into workspace: Workspace) throws -> [SyncLoss] {
    let head = try code.head()
    guard try code.role() == .marker,
      try !FolderRole.strayFiles(under: code.folder, in: head, repository).isEmpty
    else { return [] }
    return try Writer(for: workspace, committing: .always).transact { transaction in
      let current = Repository.Branch(detachedAt: head)
      var folding = try BranchFolding([current], of: code, into: workspace)
      try folding.fold(current, takesDeletions: false)
      try workspace.advance(to: folding.tip, holding: transaction.lock)
      return folding.losses
    }
  }

  private func commitOfRetirement(in workspace: Workspace) throws -> ObjectID {
    let text = """
      # The tasks have moved

      They are in `\(code.folder)` on the branches of the code again. What is changed on this branch is not seen there
      until someone runs `transit migrate --to-tree`.

      """
    let file = TreeEntry(try repository.objects.writeBlob(Array(text.utf8)))
    return try workspace.commit(
      setting: [ExactPath(TaskWorkTree.retirementFile): file], on: workspace.head(),
      message: "Move the tasks back into the code's tree\n")
  }
}
