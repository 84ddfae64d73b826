import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  /// A project's JSON is brought into the shape of its CSV.
  static let asana = Dialect(
    container: .tableOrJSON,
    headerSigns: [["Task ID", "Name", "Section/Column"], ["Task ID", "Name", "Parent task", "Projects"]],
    columns: [
      .status: ["Section/Column"], .project: ["Projects"], .updated: ["Last Modified"],
      .plan(.assignee): ["Assignee", "Assignee Email"], .plan(.parent): ["Parent task"],
      .plan(.blockedBy): ["Blocked By (Dependencies)"], .blocks: ["Blocking (Dependencies)"],
    ],
    statuses: [.idea: ["(no section)", "Untitled section"]], hasUniqueIDs: true, unpack: Asana.rows,
    adapt: Asana.adapt)
}

private enum Asana {
  static func adapt(_ source: inout Source) {
    // A table names a parent, and names repeat. A subtask comes after its parent, so the nearest above is meant.
    var above: [String: (id: JSON?, project: JSON?)] = [:]
    source.changeEach { record in
      if record.value(for: .completed) != nil { record.ending = .done }
      if let projects = record["Projects"], projects.items.count > 1 {
        record.derive(.project, JSON(projects.items.first), from: "Projects")
      }
      if let parent = record.value(for: .plan(.parent)).flatMap({ above[$0.plainText] }) {
        record.transform(.plan(.parent)) { parent.id ?? $0 }
        if record.value(for: .project) == nil { record.derive(.project, parent.project, from: "Projects") }
      }
      guard let name = record.value(for: .name)?.plainText else { return }
      record.aliases = [name]
      above[name] = (record.value(for: .id), record.value(for: .project))
    }
  }

  static func rows(in document: JSON, of _: inout Source) -> [JSON]? {
    guard let tasks = document["data"]?.elements, tasks.first?["gid"] != nil else { return nil }
    return tasks.flatMap { rows(for: $0, under: nil) }
  }

  static func rows(for task: JSON, under parent: JSON?) -> [JSON] {
    let cells: [(String, JSON?)] = [
      ("Task ID", task["gid"]), ("Name", task["name"]), ("Notes", task["notes"]),
      ("Created At", task["created_at"]), ("Completed At", task["completed_at"]),
      ("Last Modified", task["modified_at"]),
      ("Section/Column", task["memberships"]?.elements.first?["section"]?["name"]),
      ("Assignee", task["assignee"]?["name"]), ("Start Date", task["start_on"]), ("Due Date", task["due_on"]),
      ("Tags", task["tags"]), ("Projects", task["projects"]?.elements.first?["name"]),
      ("Parent task", parent?["name"]), ("URL", task["permalink_url"]),
      ("Custom Fields", task["custom_fields"]),
      ("Blocked By (Dependencies)", .array((task["dependencies"]?.elements ?? []).compactMap { $0["gid"] })),
    ]
    return [.object(cells.map { ($0, $1 ?? .null) })]
      + (task["subtasks"]?.elements ?? []).flatMap { rows(for: $0, under: task) }
  }
}
