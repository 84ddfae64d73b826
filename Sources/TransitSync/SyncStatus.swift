import TransitBase
import TransitModel
import TransitStore

/// Where a tracker stands, as far as this clone knows without asking the network.
package struct SyncStatus {
  package let path: String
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
  package let lastSync: Timestamp?
  package let lastFailure: (time: Timestamp, message: String)?

  package init(of tracker: Tracker) throws {
    let repository = try tracker.repository()
    let counter = try tracker.counter()
    let upstream = try Upstream(of: tracker)
    let theirs = try upstream?.source.lastSeen(in: repository)
    path = tracker.folder.path
    branch = try repository.currentBranch()
    remote = try tracker.remoteName()
    self.upstream = upstream?.name
    mode = try tracker.settings().syncMode()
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
    provisional = try tracker.provisionalTasks()
    let pending = try PendingFiles(of: tracker)
    uncommitted = pending.paths.map(tracker.display)
    leftOut = pending.leftOut
    lastSync = try SyncLog(of: tracker).lastSuccess()
    lastFailure = try SyncLog(of: tracker).lastFailure()
  }
}
