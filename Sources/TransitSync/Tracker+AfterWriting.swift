import TransitBase
import TransitStore
import TransitSystem

extension Tracker {
  /// What follows any command: finished claims are recorded, and with sync `auto` a sync is started, which this returns.
  ///
  /// The command has succeeded either way, so a failure is a warning.
  @discardableResult
  package func followUp() -> Bool {
    do { if hasEndedLease { try exchangeClaims() } } catch { warn(TransitError(error).message) }
    do { return try hasCommitted && startAutomaticSync() } catch { warn(TransitError(error).message) }
    return false
  }

  private func startAutomaticSync() throws -> Bool {
    guard try settings().syncMode() == .auto, try remoteName() != nil else { return false }
    try Subprocess([ThisProcess.executable, "-C", root, "sync", "--automatic"], ownSession: true)
      .startInBackground()
    return true
  }

  /// How many commits to the tracker the remote has not got; 0 where there is nowhere to push.
  package func unpushedChangeCount() throws -> Int {
    guard let upstream = try Upstream(of: self) else { return 0 }
    let unpushed = try upstream.unpushed()
    return try repository().countCommits(["--no-merges"] + unpushed, touching: [folderInRepository()])
  }
}
