import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// A plain copy of the claims that this clone last saw, so that reading them needs neither git nor the network.
package struct ClaimMirror {
  private static let claimsName = "current"
  private static let sightingsName = "sightings"

  private let workspace: Workspace

  package init(of workspace: Workspace) { self.workspace = workspace }

  /// Nil if there is none yet.
  package func folder(creating: Bool = false) throws -> Folder? {
    guard let common = try GitDirectory.common(above: workspace.root) else { return nil }
    return try unlessMissing { try Folder(common).folder("transit/claims", creating: creating) }
  }

  package func claims() -> [UUID: Claim] {
    do {
      return ClaimsFile.claims(in: try read(Self.claimsName)) { _ in
        workspace.warn("This clone's copy of the claims is damaged. Fetch them again: \(.syncClaims)")
      }
    } catch {
      workspace.warn("Claims are not shown. \(TransitError(error).message)")
      return [:]
    }
  }

  func sightings() -> [UUID: Claim.Sighting] {
    do {
      return ClaimsFile.sightings(in: try read(Self.sightingsName))
    } catch {
      workspace.warn(
        "Claims from a clock that is ahead may seem to last longer. \(TransitError(error).message)")
      return [:]
    }
  }

  package func replace(with claims: [UUID: Claim], seenFrom viewpoint: Claim.Viewpoint) throws {
    let folder = try folder(creating: true)
    try folder?.write(Array(ClaimsFile.text(of: claims).utf8), to: Self.claimsName)
    let current = claims.compactMapValues { $0.sighting(from: viewpoint) }
    if current != sightings() {
      try folder?.write(Array(ClaimsFile.text(of: current).utf8), to: Self.sightingsName)
    }
  }

  private func read(_ name: String) throws -> [UInt8] {
    guard let folder = try folder() else { return [] }
    return try unlessMissing { try folder.read(name) } ?? []
  }
}
