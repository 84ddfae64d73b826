import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// A plain copy of the claims that this clone last saw, so that reading them needs neither git nor the network.
extension Workspace {
  private static let mirrorName = "current"
  private static let sightingsName = "sightings"

  package func claimsFolder(creating: Bool = false) throws -> Folder? {
    try unlessMissing {
      try GitDirectory.common(above: root).map { try Folder($0).folder("transit/claims", creating: creating) }
    } ?? nil
  }

  /// Including those that have run out or been caught up with.
  package func knownClaims() -> [UUID: Claim] {
    do {
      let bytes = try unlessMissing { try claimsFolder()?.read(Self.mirrorName) } ?? nil
      return ClaimsFile.claims(in: bytes ?? []) { _ in
        warn("The copy of the claims is damaged. Renew it: \(.syncClaims)")
      }
    } catch {
      warn("Claims are not shown. \(TransitError(error).message)")
      return [:]
    }
  }

  func knownSightings() -> [UUID: Claim.Sighting] {
    do {
      return ClaimsFile.sightings(
        in: try unlessMissing { try claimsFolder()?.read(Self.sightingsName) }.flatMap { $0 } ?? [])
    } catch {
      warn("Claims from a clock that is ahead may seem to last longer. \(TransitError(error).message)")
      return [:]
    }
  }

  package func remember(_ claims: [UUID: Claim]) throws {
    let folder = try claimsFolder(creating: true)
    try folder?.write(Array(ClaimsFile.text(of: claims).utf8), to: Self.mirrorName)
    shownClaims = claims
    let current = claims.compactMapValues { $0.sighting(from: viewpoint) }
    if current != sightings {
      try folder?.write(Array(ClaimsFile.text(of: current).utf8), to: Self.sightingsName)
    }
    sightings = current
  }

  /// Where the work is being done: in the code repository that the user stands in, if its tasks are kept elsewhere.
  package func workingBranch() throws -> String? {
    let isElsewhere = TrackerSearch.nearest(to: environment.workingDirectory) == nil
    return try ((isElsewhere ? Repository(containing: environment.workingDirectory) : nil) ?? repository())
      .currentBranch()
  }

  package var viewpoint: Claim.Viewpoint {
    Claim.Viewpoint(checkout: UUID.derived(from: root).short, now: environment.now, sightings: sightings)
  }

  /// A task with what its file does not say: its claim, and the dates of a status that was committed without them.
  func asShown(_ original: TaskSummary) -> TaskSummary {
    var task = original
    if !statusDates.isEmpty { task.datedStatus = statusDates.datedStatus(of: task) }
    if !shownClaims.isEmpty, let claim = shownClaims[task.uuid]?.inForce(on: task, from: viewpoint) {
      task.claim = claim
    }
    return task
  }

  /// A claim stops no edit, but whoever changes the status should know what that may overrule.
  func warnOfClaims(overruledBy changes: [TaskChange]) {
    for change in changes where change.before?.status != change.after.status {
      guard let claim = change.before.flatMap({ asShown($0.summary).claim }) else { continue }
      if !claim.isLease || claim.checkout != viewpoint.checkout {
        warn(
          "\(change.after.handle) is \(claim.isLease ? "claimed by " : "")\(claim.summary). In a merge, the later status will win."
        )
      } else if change.after.status != .inProgress, asShown(change.after.summary).claim != nil {
        warn(
          "\(change.after.handle) is still claimed. To end that: \(.release(task: change.after.handle, holder: claim.holder))"
        )
      }
    }
  }
}
