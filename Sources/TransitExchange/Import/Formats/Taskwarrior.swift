import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  static let taskwarrior = Dialect(
    container: .json, columns: [.id: ["uuid"], .name: ["description"], .completed: ["end"]],
    // A parent is the pattern that a recurring task was made from.
    plainColumns: ["parent"], days: .local,
    hasUniqueIDs: true,
    adapt: { source in
      source.changeEach { record in
        if let working = record.remove("id"), working.integer != 0 { record.keep(working, as: "number") }
        if record["status"]?.string == "recurring" {
          record.derive(
            .plan(.labels), .array((record.remove("tags")?.elements ?? []) + ["recurring"]), from: "tags")
          record.repairs.append(
            "It is the pattern for a recurring task, and became one task with the label 'recurring'.")
        }
        if let start = record["start"], record["status"]?.string == "pending" {
          record.derive(.status, .string(Status.inProgress.rawValue), from: "start")
          record.derive(.changed, start, from: "start")
        }
      }
    })
}
