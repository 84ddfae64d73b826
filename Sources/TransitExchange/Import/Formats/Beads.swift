import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  static let beads = Dialect(
    container: .json, columns: [.plan(.wait): ["defer_until"]],
    // Its notes are not its description, even where that is empty.
    plainColumns: ["_type", "notes", "dependencies"], days: .local, hasUniqueIDs: true, adapt: Beads.adapt)
}

private enum Beads {
  /// What beads keeps for running its agents, in the shape of issues.
  static let ownTypes: Set = ["agent", "role", "rig", "message", "event"]
  static let blockingLinks: Set = ["blocks", "blocked-by", "conditional-blocks", "waits-for"]

  static func adapt(_ source: inout Source) {
    let count = source.records.count
    source.records.removeAll { !isWork($0) }
    if source.records.count < count {
      let skipped = (count - source.records.count).counting("record")
      source.remarks.append("Left out \(skipped) that beads keeps for itself, such as memories and messages.")
    }
    source.changeEach { record in
      let links = record["dependencies"]?.elements ?? []
      func targets(of kinds: Set<String>) -> [JSON] {
        links.filter { kinds.contains($0["type"]?.string ?? "blocks") }.map {
          $0["depends_on_id"] ?? $0["id"] ?? $0
        }
      }
      record.derive(.plan(.blockedBy), .array(targets(of: blockingLinks)), from: "dependencies")
      record.derive(.plan(.parent), targets(of: ["parent-child"]).first, from: "dependencies")
      record.remove("_type")
    }
  }

  static func isWork(_ record: Record) -> Bool {
    let kind = record["_type"]?.string ?? "issue"
    return kind == "issue" && record["ephemeral"]?.isTrue != true
      && !ownTypes.contains(record["issue_type"]?.string ?? "")
  }
}
