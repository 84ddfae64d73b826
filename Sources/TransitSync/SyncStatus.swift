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
    let (repository, counter, upstream) = (
      try tracker.repository(), try tracker.counter(), try Upstream(of: tracker)
    )
    let theirs = try upstream?.source.lastSeen(in: repository)
    (path, branch, remote, self.upstream) = (
      tracker.folder.path, try repository.currentBranch(), try tracker.remoteName(), upstream?.name
    )
    (mode, counterRef, nextNumber) = (try tracker.settings().syncMode(), counter.log.ref, try counter.next())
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
    (lastSync, lastFailure) = (try SyncLog(of: tracker).lastSuccess(), try SyncLog(of: tracker).lastFailure())
  }
}
