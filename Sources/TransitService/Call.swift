import TransitStore
import TransitSync

/// One call to the service, while it runs.
final class Call {
  private let service: Service
  let warnings: WarningList
  private(set) var writer: Writer?

  init(to service: Service, gathering warnings: WarningList) {
    self.service = service
    self.warnings = warnings
  }

  var environment: Environment { service.environment }

  /// The tracker, with whatever of it a plain `git fetch` has brought.
  func workspace(for purpose: Workspace.Purpose = .reading) throws -> Workspace {
    var workspace = try workspaceToSync(for: purpose)
    guard let ownBranch = workspace.ownBranch, !workspace.hasOpenFiles else { return workspace }
    TreeUpkeep(of: workspace, for: purpose)?.takeFetched()
    // What came may have been the news that the tracker is in the code's tree again.
    if ownBranch.tree.isRetired { workspace = try open(for: purpose) }
    if workspace.ownBranch?.tree.isRetired == true {
      workspace.warn(
        "The tracker has moved back in with the code, but this checkout still points to the tasks' own branch. Merge the code branch that has the tasks. Or bring them here, with any later changes: \(.migrateToTree)"
      )
    }
    if purpose == .reading { BackgroundFetch(for: workspace)?.startIfDue() }
    return workspace
  }

  /// The tracker without what has been fetched, for a caller that merges that itself and reports on it.
  func workspaceToSync(for purpose: Workspace.Purpose = .writing) throws -> Workspace {
    let workspace = try open(for: purpose)
    try TreeUpkeep(of: workspace, for: purpose)?.reattach()
    if workspace.ownBranch?.isNew == true { try FormerPlace.warnIfLeftBehind(in: workspace) }
    return workspace
  }

  /// What it writes is followed up when the call ends.
  func writer(for workspace: Workspace, committing policy: Transaction.CommitPolicy = .asConfigured) -> Writer
  {
    let made = Writer(for: workspace, committing: service.allowing(policy))
    writer = made
    return made
  }

  /// The tracker just as it stands.
  func open(for purpose: Workspace.Purpose) throws -> Workspace {
    let found = try Workspace(from: service.directory, for: purpose, environment: environment)
    return try service.workTree.map { try found.inWorkTree(containing: $0, for: purpose) } ?? found
  }
}
