import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSync
import TransitSystem

/// Moves a tracker to its own branch, folds in what other branches have done to it, and leaves the marker.
///
/// Each step is one move of a ref, and is skipped if it has been taken. So a run that was killed is finished by the next.
package struct MoveToBranch {
  private let code: CodeCheckout
  private let remote: String?
  private let branches: [Repository.Branch]

  package init(at location: TrackerLocation, environment: Environment) throws {
    code = try CodeCheckout(at: location, environment: environment)
    remote =
      try location.tree == nil
      ? code.ownWorkspace().remoteName() : code.tree.remoteName(in: code.repository.config)
    branches = try FormerPlace.codeBranches(in: code.repository, remote: remote, besides: code.tree.branch)
    guard try location.tree != nil || code.role() == .tracker else {
      throw TransitError(
        .invalidInput, "The tracker has never been committed.", remedy: "Commit it first: \(.commit)")
    }
    if try code.role() == .tracker { try requireNoOutsideFilter() }
  }

  private var tree: TaskWorkTree { code.tree }

  private var repository: Repository { code.repository }

  /// What `run` would do, as far as this clone knows. It writes nothing.
  package func plan() throws -> MigrationReport {
    let tip = try tree.knownTip(in: repository)
    if let tip { try tree.requireTracker(at: tip, for: code.home, in: repository) }
    let isRetired =
      try tip.map { try TaskBranchCommit($0, in: repository).isRetired } ?? false
    guard try !isRetired || code.role() == .tracker else {
      throw TransitError(
        .invalidInput,
        "The tracker has moved back in with the code, but this checkout still points to the tasks' own branch.",
        remedy: "Merge the branch that has the tasks, or bring them here: \(.migrateToTree)")
    }
    var report = MigrationReport(placement: .branch, branch: tree.branch.name)
    report.isMove = tip == nil || isRetired
    let tracker =
      try tip.flatMap { isRetired ? nil : LateEdits.History(behind: $0, folder: Layout.folderName) }
      ?? LateEdits.History(behind: code.head(), folder: code.folder)
    report.folded = try LateEdits(under: code.folder, in: repository).find(on: branches, lackingFrom: tracker)
    report.changesCode = try needsMarker()
    try warnOfDraftsElsewhere()
    report.uncommitted = try uncommittedFiles().map {
      code.environment.display(Path.join(repository.workTree, $0))
    }
    return report
  }

  package func run() throws -> MigrationReport {
    try askRemote()
    let planned = try plan()
    guard try code.role() != nil else { return try fold(as: planned) }
    let own = try code.ownWorkspace()
    _ = try own.identity()
    if try code.role() == .tracker { try own.recordHandEdits() }
    // The lock keeps every release of Transit from writing here between the copy and the marker.
    return try Writer(for: own, committing: .always).transact { transaction in
      if try tree.knownTip(in: repository) == nil { try createBranch(by: own) }
      let report = try fold(as: planned)
      try leaveMarker(in: own, holding: transaction.lock)
      return report
    }
  }

  /// Someone else may have migrated. If that cannot be learnt now, the two copies merge later.
  private func askRemote() throws {
    guard let remote else { return }
    if tree.remoteName(in: repository.config) != remote {
      try repository.git.change(["config", "--local", "branch.\(tree.branch.name).remote", remote])
    }
    guard try Settings(config: repository.config).syncMode() != .off else { return }
    do {
      _ = try tree.fetch(
        RemoteBranch(tree.branch.name, on: remote, config: repository.config), into: repository)
    } catch let failure as Remote.Failure {
      code.environment.warn(TransitError(failure).message)
    }
  }

  private func createBranch(by own: Workspace) throws {
    let head = try code.head()
    var copy = try code.copyToBranch(behind: [])
    try copy.copy(code.history(behind: [head]), progress: code.reportProgress)
    let parents = copy.counterparts(of: head)
    let files = try repository.objects.writeTree(
      parents.first.map(repository.objects.tree), adding: BranchFiles(for: tree.branch).root(home: code.home))
    let commit = try repository.committer(signed: own.settings().signs()).writeCommit(
      tree: files, parents: parents, message: "Move the tracker to its own branch\n", by: own.identity())
    try tree.createBranch(at: commit, in: repository)
  }

  private func fold(as planned: MigrationReport) throws -> MigrationReport {
    var report = planned
    let workspace = try code.branchWorkspace()
    try TreeUpkeep(of: workspace, for: .writing)?.reattach()
    try workspace.recordHandEdits()
    TreeUpkeep(of: workspace, for: .writing)?.takeFetched()
    try Writer(for: workspace, committing: .always).transact { transaction in
      // Hand edits may have been committed since the branches were listed.
      let branches = try FormerPlace.codeBranches(in: repository, remote: remote, besides: tree.branch)
      var folding = try BranchFolding(branches, of: code, into: workspace)
      for branch in branches {
        do {
          try folding.fold(branch, takesDeletions: branch.isCurrent && tree.isRetired)
        } catch let refusal as TransitError where refusal.code == .syncBlocked && !branch.isCurrent {
          workspace.warn(
            "The task edits of \(branch.name) were left out. \(refusal.cause) Make those edits again by hand, and delete the branch."
          )
          report.skipped.append(branch.name)
        }
      }
      let tip =
        try tree.isRetired
        ? workspace.commit(
          setting: [ExactPath(TaskWorkTree.retirementFile): nil], on: folding.tip,
          message: "Move the tracker to its own branch again\n")
        : folding.tip
      try workspace.advance(to: tip, holding: transaction.lock)
      report.losses = folding.losses
      if try code.role() != .tracker { report.uncommitted = try moveNewFiles(to: workspace) }
    }
    try workspace.recordHandEdits()
    report.folded.removeAll { report.skipped.contains($0.branch) }
    return report
  }

  private func warnOfDraftsElsewhere() throws {
    for top in try repository.workTrees()
    where top != repository.workTree && Path.exists(Path.join(top, code.folder)) {
      guard let other = try Repository(containing: top, programs: code.environment.programs),
        other.workTree != tree.top,
        try !other.uncommittedTrackerFiles(under: code.folder).isEmpty
      else { continue }
      code.environment.warn(
        "The worktree \(top) has task edits that are not committed. Run this command there too.")
    }
  }

  private func uncommittedFiles() throws -> [String] {
    try repository.uncommittedTrackerFiles(under: code.folder)
  }

  /// Out of habit, people go on writing new tasks and their attachments beside the marker.
  ///
  /// - Returns: The files that were moved, as messages show them.
  private func moveNewFiles(to workspace: Workspace) throws -> [String] {
    let top = try Folder(repository.workTree)
    var moved: [String] = []
    for path in try repository.uncommittedPaths(under: code.folder)
    where try repository.committedEntry(at: path) == nil {
      guard let inner = Path.relative(path, to: code.folder), !FolderRole.belongsToMarker(inner),
        try top.sizeOfRegularFile(at: path) != nil
      else { continue }
      let bytes = try top.read(path)
      func isFree(_ place: String) throws -> Bool {
        try unlessMissing { try workspace.folder.read(place) } ?? bytes == bytes
      }
      // Under its provisional name, another version of a task is merged into it.
      let provisional = TaskFile.salvageIdentity(from: bytes).uuids.prefix(1).map {
        Layout.provisionalPath(uuidStart: $0.short)
      }
      guard let place = try ([inner] + provisional).first(where: isFree) else {
        workspace.warn(
          "\(path) stays where it is, because \(workspace.display(inner)) is a different file. Rename one of them."
        )
        continue
      }
      try workspace.folder.write(bytes, to: place)
      try repository.git.change(["update-index", "--force-remove", "--", path])
      try top.remove(path)
      moved.append(code.environment.display(Path.join(repository.workTree, path)))
    }
    return moved
  }

  private func needsMarker() throws -> Bool {
    guard let role = try code.role() else { return false }
    return try role == .tracker
      || !FolderRole.strayFiles(under: code.folder, in: code.head(), repository).isEmpty
  }

  private func leaveMarker(in own: Workspace, holding lock: FileLock) throws {
    guard try needsMarker() else { return }
    let leftOut = try repository.uncommittedPaths(under: code.folder)
    let marker = try repository.objects.writeTree(nil, adding: BranchFiles(for: tree.branch).marker)
    let message = "Keep the tasks on the branch \(tree.branch.name)\n"
    try own.advance(
      to: code.commit(folder: marker, parents: [code.head()], message: message, in: own), holding: lock)
    if !leftOut.isEmpty {
      own.warn("Not moved, because they were never committed: \(leftOut.listedBriefly).")
    }
  }

  /// The branch has no `.gitattributes` but the tracker's own, so nothing there would decrypt or fetch its files.
  private func requireNoOutsideFilter() throws {
    let own = try code.ownWorkspace()
    let attributes = String(utf8: try unlessMissing { try own.folder.read(".gitattributes") } ?? [])
    guard try own.storedText.get().isConverted,
      !["filter=", "working-tree-encoding="].contains(where: attributes.contains)
    else { return }
    throw TransitError(
      .invalidInput, "Git stores the tasks through a filter or an encoding that is set outside the tracker.",
      remedy:
        "Copy that rule to \(own.display(".gitattributes")), so that it moves with them, and migrate again.")
  }
}
