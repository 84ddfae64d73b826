import TransitBase
import TransitModel

/// Claims as text: one on each line, with tabs between the fields. The holder comes last, since it may hold a tab.
package enum ClaimsFile {
  private enum Field: Int, CaseIterable {
    case task, state, time, taken, origin, basis, earlierReview, reach, checkout, branch, holder
  }

  private static let lease = "claimed"

  package static func text(of claims: [UUID: Claim]) -> String {
    claims.values.sorted { $0.task < $1.task }.map { claim in
      Field.allCases.map { text(of: $0, in: claim) }.joined(separator: "\t") + "\n"
    }.joined()
  }

  /// - Parameter unknown: Given each line that is no claim that this version knows.
  package static func claims(in bytes: [UInt8], unknown: (String) -> Void) -> [UUID: Claim] {
    var claims: [UUID: Claim] = [:]
    for line in bytes.split(separator: .lineFeed) {
      let fields = line.split(
        separator: 0x09, maxSplits: Field.holder.rawValue, omittingEmptySubsequences: false)
      if fields.count == Field.allCases.count, let claim = claim({ String(utf8: fields[$0.rawValue]) }) {
        claims[claim.task] = claim
      } else {
        unknown(String(utf8: line) + "\n")
      }
    }
    return claims
  }

  package static func text(of sightings: [UUID: Claim.Sighting]) -> String {
    sightings.sorted { $0.key < $1.key }.map { "\($0) \($1.taken.exact) \($1.seen.exact)\n" }.joined()
  }

  /// A damaged line is left out, and its lease is sighted anew.
  package static func sightings(in bytes: [UInt8]) -> [UUID: Claim.Sighting] {
    var sightings: [UUID: Claim.Sighting] = [:]
    for words in String(utf8: bytes).lines.map(\.words) where words.count == 3 {
      guard let task = UUID(words[0]), let taken = Timestamp(words[1], in: .utc),
        let seen = Timestamp(words[2], in: .utc)
      else { continue }
      sightings[task] = Claim.Sighting(taken: taken, seen: seen)
    }
    return sightings
  }

  private static func text(of field: Field, in claim: Claim) -> String {
    switch field {
    case .task: claim.task.description
    case .state: claim.recordedStatus?.rawValue ?? lease
    case .time: claim.time.exact
    case .taken: claim.taken.exact
    case .origin: claim.origin.rawValue
    case .basis: claim.basis.exact
    case .earlierReview: claim.earlierReview?.exact ?? ""
    case .reach: claim.isLocal ? "local" : "shared"
    case .checkout: claim.checkout
    case .branch: claim.branch ?? ""
    case .holder: claim.holder
    }
  }

  private static func claim(_ text: (Field) -> String) -> Claim? {
    func time(_ field: Field) -> Timestamp? { Timestamp(text(field), in: .utc) }
    guard let task = UUID(text(.task)), let moment = time(.time), let taken = time(.taken),
      let basis = time(.basis),
      let state: Claim.State = text(.state) == lease
        ? .lease(until: moment) : Status(rawValue: text(.state)).map({ .record($0, since: moment) }),
      let origin = Status(rawValue: text(.origin))
    else { return nil }
    var claim = Claim(task: task, holder: text(.holder), state: state, taken: taken, basis: basis)
    claim.origin = origin
    claim.earlierReview = time(.earlierReview)
    claim.isLocal = text(.reach) == "local"
    claim.checkout = text(.checkout)
    claim.branch = text(.branch).isEmpty ? nil : text(.branch)
    return claim
  }
}
