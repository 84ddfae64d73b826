import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// A plain copy of the claims that this clone last saw, so that reading them needs neither git nor the network.
extension Tracker {
  private static let mirrorName = "current"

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
        warn("The copy of the claims is damaged. Renew it: transit sync --claims")
      }
    } catch {
      warn("Claims are not shown. \(TransitError(error))")
      return [:]
    }
  }

  package func remember(_ claims: [UUID: Claim]) throws {

    try claimsFolder(creating: true)?.write(Array(ClaimsFile.text(of: claims).utf8), to: Self.mirrorName)
    shownClaims = claims
  }

  func withClaim(_ original: TaskSummary) -> TaskSummary {
    guard !shownClaims.isEmpty, let claim = shownClaims[original.uuid],
      claim.holds(original, at: surroundings.now)
    else { return original }
    var task = original
    task.claim = claim
    return task
  }
}
