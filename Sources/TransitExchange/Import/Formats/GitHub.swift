import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  /// What `gh issue list --json` prints.
  static let github = Dialect(container: .json, columns: [.id: ["number"]], adapt: GitHub.adapt)
}

private enum GitHub {
  static let mostCommentsListed = 100

  static func adapt(_ source: inout Source) {
    source.name = source.records.lazy.compactMap { repository(of: $0["url"])?.last }.first.map(String.init)
    let cut = source.records.filter { $0["comments"]?.elements.count == mostCommentsListed }
    if !cut.isEmpty {
      let numbers = cut.compactMap { $0["number"]?.plainText }.listed("and")
      source.remarks.append(
        "Comments may be missing from \(numbers): gh lists at most \(mostCommentsListed) of an issue.")
    }
    source.changeEach { record in
      if let node = record.remove("id") { record.keep(node, as: "nodeId") }
      if ["not_planned", "duplicate"].contains(record["stateReason"]?.string?.folded) {
        record.derive(.status, .string(Status.abandoned.rawValue), from: "stateReason")
      }
      let home = repository(of: record["url"])
      // Another repository's numbers are not ours.
      func id(of issue: JSON) -> JSON {
        let other = repository(of: issue["url"])
        let isElsewhere = home != nil && other != nil && other != home
        return (isElsewhere ? issue["url"] : issue["number"]) ?? issue
      }
      for role in [Role.plan(.blockedBy), .blocks] {
        record.transform(role) { .array(($0["nodes"] ?? $0).elements.map(id)) }
      }
      record.transform(.plan(.parent), by: id)
    }
  }

  /// The parts of an issue's address before `/issues/7`.
  static func repository(of url: JSON?) -> [Substring]? { url?.string?.split(separator: "/").dropLast(2) }
}
