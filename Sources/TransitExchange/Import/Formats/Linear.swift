import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  static let linear = Dialect(
    container: .table, headerSigns: [["ID", "Team", "Title", "Cycle Number"]],
    columns: [
      .project: ["Project", "Team"], .completed: ["Completed", "Canceled"],
      .plan(.parent): ["Parent issue"], .plan(.milestone): ["Project Milestone", "Milestone"],
    ],
    days: .nearestMidnight,
    hasUniqueIDs: true,
    adapt: { source in
      source.changeEach { record in
        // A team names its own statuses, and the times say what kind each is.
        let kinds = [("Canceled", Status.abandoned), ("Completed", .done), ("Started", .inProgress)]
        if let (column, status) = kinds.first(where: { record[$0.0] != nil }) {
          record.derive(.category, .string(status.rawValue), from: "status category")
          record.derive(.changed, record[column], from: column)
        }
        if record["Archived"] != nil { record.ending = .abandoned }
      }
    })
}
