import TransitBase
import TransitFormat
import TransitGit
import TransitSystem

/// Starts a tracker on a branch of its own, or joins the one that is there, and commits the marker to the code.
package struct BranchCreation {
  private let site: NewSite
  private let tree: TaskWorkTree
  private let environment: Environment

  private var repository: Repository { site.repository }

  package init(at site: NewSite, environment: Environment) throws {
    let existing = try TrackerLocation.nearest(to: site.root, in: environment).flatMap {
      $0.site == site.root ? $0 : nil
    }
    if existing?.tree == nil, Path.exists(Path.join(site.root, Layout.configPath)) {
      throw TransitError(
        .invalidInput, "There is a tracker in the code's tree already.",
        remedy: "Move it, with its history: \(.migrateToBranch)")
    }
    try site.repository.requireNoOperationInProgress()
    self.site = site
    self.environment = environment
    tree = try existing?.tree ?? TaskWorkTree(of: .standard, in: site.repository)
  }

  package func run(committing policy: Transaction.CommitPolicy) throws -> (
    workspace: Workspace, outcome: StartOutcome
  ) {
    let wasHere = try tree.tips().local != nil || tree.workTree.exists
    let tip = try tree.knownTip(in: repository) ?? (wasHere ? nil : askRemote())
    if let tip {
      try requireJoinable(tip)
    } else if !wasHere {
      try tree.createBranch(at: firstCommit(), in: repository)
    }
    let workspace = try Workspace(
      at: TrackerLocation(site: site.root, tree: tree), for: .writing, environment: environment)
    // Git keeps no empty folder, and people look for this one.
    _ = try workspace.folder.folder(Layout.tasks, creating: true)
    if site.root != tree.top { try commitMarker(as: policy) }
    return (workspace, wasHere ? .found : tip == nil ? .started : .joined)
  }

  private var home: String { Path.relative(site.root, to: repository.workTree) ?? "" }

  private func askRemote() throws -> ObjectID? {
    guard let source = tree.source(in: repository.config) else { return nil }
    // A marker says that there is a tracker, so a new one is started only once the remote has denied it.
    let hasMarker = Path.exists(Path.join(site.root, Layout.configPath))
    guard try Settings(config: repository.config).syncMode() != .off else {
      if hasMarker { throw tree.refusalWhileSyncIsOff(toFetch: source) }
      return nil
    }
    do {
      return try tree.fetch(source, into: repository)
    } catch let failure as Remote.Failure where !hasMarker {
      environment.warn(
        "\(TransitError(failure).cause) If it has a tracker already, \(.sync) will join the two.")
      return nil
    }
  }

  private func requireJoinable(_ tip: ObjectID) throws {
    guard site.root != tree.top else { return }
    try tree.requireTracker(at: tip, for: home, in: repository)
    guard try TaskBranchCommit(tip, in: repository).isRetired else { return }
    throw TransitError(
      .invalidInput, "The tracker on \(tree.branch.name) has moved back into the code's tree.",
      remedy: "Merge the branch that has it. To move it out again from there: \(.migrateToBranch)")
  }

  private func firstCommit() throws -> ObjectID {
    let objects = repository.objects
    var files = BranchFiles(for: tree.branch).root(home: home)
    files[Layout.configPath] = ConfigFile.initialText + ConfigFile.closeOnMergeKey + ": true\n"
    for (path, text) in StandardFiles.all { files[Path.join(Layout.folderName, path)] = text }
    let message =
      "Start a Transit tracker\n" + (try ScanPosition.startTrailer(in: repository, for: tree))
    return try repository.committer(signed: Settings(config: repository.config).signs()).writeCommit(
      tree: objects.writeTree(nil, adding: files), parents: [TaskWorkTree.rootCommit(in: repository)],
      message: message,
      by: repository.identity() ?? .transit)
  }

  /// A stale copy of the tracker, on an old branch of the code, is left as it is.
  private func commitMarker(as policy: Transaction.CommitPolicy) throws {
    let files = BranchFiles(for: tree.branch).marker
    let folder = try Folder(site.root).folder(Layout.folderName, creating: true)
    if !folder.contains(Layout.config) {
      try folder.write(Array(ConfigFile.markerText(for: tree.branch).utf8), to: Layout.config)
    }
    let code = try Workspace(root: site.root, environment: environment)
    guard code.config.taskBranch != nil else { return }
    try Writer(for: code, committing: policy).transact { transaction in
      try transaction.save(
        files.filter { !folder.contains($0.key) }.map {
          FileWrite(path: $0, bytes: Array($1.utf8), replacing: nil)
        })
      guard try !code.isCommitted(Layout.config), try transaction.isCommitting() else { return }
      try transaction.commitOrThrow(
        files.keys.sorted(), message: CommitMessage("Keep the tasks on the branch \(tree.branch.name)"))
    }
  }
}
