import TransitBase
import TransitGit
import TransitSystem

/// Makes a clone's task tree, or mends it. It never deletes one, which may hold edits.
struct TreeRepair {
  let tree: TaskWorkTree
  /// The directory in the caller's checkout.
  let site: String
  let environment: Environment

  private var workTree: LinkedWorkTree { tree.workTree }

  private var hasConfig: Bool { Path.exists(Path.join(tree.top, Layout.configPath)) }

  func isNeeded() throws -> Bool { try !workTree.isIntact() || !hasConfig || tree.tips().local == nil }

  func run() throws {
    try Folder(tree.commonDirectory).folder("transit", creating: true).withLock("tree.lock") {
      guard try isNeeded() else { return }
      // The caller may stand in the tree itself, where git works only once this is done.
      if workTree.exists { try workTree.register(on: tree.branch.name) }
      let repository = try checkoutRepository()
      if !Path.exists(workTree.gitDirectory) { try requireNotCheckedOut(in: repository) }
      if try tree.tips().local == nil { try restoreBranch(in: repository) }
      try TreeSettings(tree: tree, site: site).install(through: repository)
      try workTree.register(on: tree.branch.name)
      try workTree.checkOut()
      if !hasConfig { try workTree.restoreMissingFiles() }
    }
  }

  func checkoutRepository() throws -> Repository {
    guard let repository = try environment.repository(containing: site) else {
      throw MarkerOutsideRepository(site: site, branch: tree.branch)
    }
    return repository
  }

  /// A branch that was deleted or renamed comes back where the tree left it, with whatever was not pushed.
  private func restoreBranch(in repository: Repository) throws {
    guard Path.exists(workTree.gitDirectory), case let position = try workTree.position(),
      let commit = position.commit
    else {
      return try tree.createBranch(at: remoteTip(in: repository), in: repository)
    }
    try tree.createBranch(at: commit, in: repository)
    if let renamed = position.branch, renamed != tree.branch.name {
      try environment.git(in: tree.top).change(["symbolic-ref", "HEAD", tree.branch.ref])
    }
    environment.warn(
      "The branch \(tree.branch.name) had been deleted or renamed. It holds the tasks, so Transit has restored it."
    )
  }

  private func remoteTip(in repository: Repository) throws -> ObjectID {
    let absence = tree.absence
    guard let source = tree.source(in: repository.config) else {
      throw TransitError(
        .noTracker, "\(absence), and there is no remote to fetch it from.",
        remedy: "Add or choose the remote that has it: \(.changeSetting("remote", to: "NAME"))")
    }
    if let tip = try source.lastSeen(in: repository) { return tip }
    guard try Settings(config: repository.config).syncMode() != .off else {
      throw tree.refusalWhileSyncIsOff(toFetch: source)
    }
    guard environment.mayFetchToOpen else {
      throw TransitError(.noTracker, "\(absence).", remedy: "Fetch it: \(.sync)")
    }
    do {
      if let tip = try tree.fetch(source, into: repository) { return tip }
    } catch let failure as Remote.Failure {
      let refusal = TransitError(failure)
      throw TransitError(
        refusal.code, "\(absence). \(refusal.cause)", remedy: "Try again when the branch can be fetched.")
    }
    throw TransitError(
      .noTracker, "\(absence), nor does \(source.remote).",
      remedy:
        "Whoever started the tracker has yet to run \(.sync). If the branch is lost for good: \(.startBranchTracker)"
    )
  }

  /// Two work trees on one branch would each undo the other's commits.
  private func requireNotCheckedOut(in repository: Repository) throws {
    let records = try repository.git.text(["worktree", "list", "--porcelain"]).split(separator: "\n\n").map {
      String($0).lines
    }
    guard let other = records.first(where: { $0.contains("branch " + tree.branch.ref) })?.first else {
      return
    }
    throw TransitError(
      .repositoryBusy,
      "The tasks' branch, \(tree.branch.name), is checked out in \(other.dropFirst("worktree ".count)).",
      remedy:
        "Switch that checkout to another branch, or remove it with git worktree remove. Transit keeps a work tree of its own."
    )
  }
}
