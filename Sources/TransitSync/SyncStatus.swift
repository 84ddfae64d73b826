import TransitBase
import TransitModel
import TransitStore

/// Where a tracker stands, as far as this clone knows without asking the network.
package struct SyncStatus {
  package let path: String
  package let placement: Placement
  package let branch: String?
  package let remote: String?
  package let upstream: String?
  /// Where the branch is pushed, if that is not its upstream.
  package let destination: String?
  package let mode: SyncMode
  package let counterRef: String
  package let nextNumber: Int?
  /// Commits, counted from the last fetch or push.
  package let ahead: Int
  package let behind: Int
  /// Whether the remote is known to have the branch at all.
  package let isPublished: Bool
  package let provisional: [TaskSummary]
  /// As messages show them.
  package let uncommitted: [String]
  package let leftOut: [LeftOutFile]
  package let formerPlace: FormerPlace
  package let lastSync: Timestamp?
  package let lastFailure: (time: Timestamp, message: String)?
  package let problems: [SetUpProblem]

  package init(of workspace: Workspace) throws {
    let repository = try workspace.repository()
    let counter = try workspace.counter()
    let upstream = try Upstream(of: workspace)
    let theirs = try upstream?.source.lastSeen(in: repository)
    path = workspace.folder.path
    placement = workspace.ownBranch == nil ? .tree : .branch
    branch = try repository.currentBranch()
    remote = try workspace.remoteName()
    self.upstream = upstream?.name
    mode = try workspace.settings().syncMode()
    counterRef = counter.log.ref
    nextNumber = try counter.next()
    ahead =
      try upstream.map {
        try repository.countCommits(["--ignore-missing"] + $0.unpushed("HEAD", to: $0.source))
      } ?? 0
    behind =
      try theirs.map { try repository.countCommits(["--ignore-missing", $0.description, "^HEAD"]) } ?? 0
    isPublished = theirs != nil
    destination = upstream?.otherDestinationName
    let snapshot = try workspace.snapshot()
    provisional = try snapshot.provisionalTasks()
    let pending = try PendingFiles(of: snapshot)
    uncommitted = pending.paths.map(workspace.display)
    leftOut = pending.leftOut
    formerPlace = try FormerPlace(of: workspace)
    lastSync = try SyncLog(of: workspace).lastSuccess()
    lastFailure = try SyncLog(of: workspace).lastFailure()
    problems = try workspace.localSetUpProblems() + SharingCheck(snapshot: snapshot).problems()
  }
}
