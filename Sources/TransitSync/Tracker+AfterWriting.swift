import TransitGit
import TransitSystem
import TransitTracker

extension Tracker {
  /// With sync `auto`, starts a sync that outlives this command. Returns whether it did.
  package func startAutomaticSync() throws -> Bool {
    guard try settings().syncMode() == .auto, try remoteName() != nil else { return false }
    try Subprocess([ThisProcess.executable, "-C", root, "sync", "--automatic"], ownSession: true)
      .startInBackground()
    return true
  }

  /// How many commits to the tracker the remote has not got; 0 where there is nowhere to push.
  package func unpushedChangeCount() throws -> Int {
    guard let upstream = try Upstream(of: self) else { return 0 }
    let unpushed = upstream.unpushed("HEAD", remoteTip: try upstream.lastSeen())
    return try repository().countCommits(["--no-merges"] + unpushed, touching: [folderInRepository()])
  }
}
