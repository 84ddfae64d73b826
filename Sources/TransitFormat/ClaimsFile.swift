import TransitModel

/// Claims as text: one on each line, with tabs between the fields. The holder comes last, since it may hold a tab.
package enum ClaimsFile {
  private static let lease = "claimed"

  package static func text(of claims: [UUID: Claim]) -> String {
    claims.values.sorted { $0.task < $1.task }.map { claim in
      [
        claim.task.description, claim.recordedStatus?.rawValue ?? lease, claim.time.exact,
        claim.origin.rawValue,
        claim.basis.exact, claim.taken.exact, claim.isLocal ? "local" : "shared", claim.branch ?? "",
        claim.holder,
      ].joined(separator: "\t") + "\n"
    }.joined()
  }

  /// - Parameter complain: Told the number of each line that is no claim.
  package static func claims(in bytes: [UInt8], complain: (Int) -> Void) -> [UUID: Claim] {
    var claims: [UUID: Claim] = [:]
    for (index, line) in bytes.split(separator: .lineFeed).enumerated() {
      let fields = line.split(separator: 0x09, maxSplits: 8, omittingEmptySubsequences: false).map {
        String(utf8: $0)
      }
      guard fields.count == 9, let task = UUID(fields[0]), let time = Timestamp(fields[2], in: .utc),
        let state: Claim.State = fields[1] == lease
          ? .lease(until: time) : Status(rawValue: fields[1]).map({ .record($0, since: time) }),
        let origin = Status(rawValue: fields[3]), let basis = Timestamp(fields[4], in: .utc),
        let taken = Timestamp(fields[5], in: .utc)
      else {
        complain(index + 1)
        continue
      }
      claims[task] = Claim(
        task: task, holder: fields[8], branch: fields[7].isEmpty ? nil : fields[7], state: state,
        origin: origin, basis: basis, taken: taken)
      claims[task]?.isLocal = fields[6] == "local"
    }
    return claims
  }
}
