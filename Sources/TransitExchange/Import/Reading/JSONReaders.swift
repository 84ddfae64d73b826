import TransitBase
import TransitJSON
import TransitModel

/// The formats that are JSON: one array, or one object on each line.
enum JSONReaders {
  static func read(_ format: ImportFormat, from bytes: [UInt8]) throws -> Source {
    var source = Source()
    for (place, value) in try values(in: bytes, refusing: &source.refused) {
      guard let members = value.members else {
        source.refused.append(ImportNote(record: place, text: "It is not an object."))
        continue
      }
      var record = Record(at: place, fields: members)
      try requireFormat(format, of: record)
      switch format {
      case .beads: adapt(beads: &record)
      case .taskwarrior: adapt(taskwarrior: &record)
      case .github: adapt(github: &record, name: &source.name)
      default: adapt(own: &record)
      }
      source.records.append(record)
    }
    return source
  }

  private static func values(in bytes: [UInt8], refusing refused: inout [ImportNote]) throws -> [(
    place: String, value: JSON
  )] {
    let whole = Result { () throws(TransitError) in try JSON(parsing: bytes, limit: .max) }
    if let value = whole.success {
      // An MCP tool's list comes wrapped.
      return (value["tasks"] ?? value).elements.enumerated().map { ("record \($0 + 1)", $1) }
    }
    var values: [(place: String, value: JSON)] = []
    for (index, line) in bytes.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated()
    where !line.trimmed.isEmpty {
      do {
        values.append(("line \(index + 1)", try JSON(parsing: Array(line.trimmed), limit: .max)))
      } catch {
        // Unless the first line stands alone, this is one value, and a fault anywhere puts all of it in doubt.
        if bytes.trimmed.first != UInt8(ascii: "{") || line.trimmed.count == 1, values.isEmpty { break }
        refused.append(ImportNote(record: "line \(index + 1)", text: "It is not valid JSON."))
      }
    }
    guard values.isEmpty, !bytes.trimmed.isEmpty, case .failure(let error) = whole else { return values }
    throw TransitError(
      .invalidInput, error.cause,
      remedy: "Export it again, as an array or as one object on each line. Nothing was imported.")
  }

  /// Read as the wrong format, a file would arrive with its fields in the wrong places.
  private static func requireFormat(_ format: ImportFormat, of record: Record) throws {
    let signs: [(ImportFormat, [String])] = [
      (.json, ["taskId"]), (.taskwarrior, ["uuid", "entry"]), (.beads, ["id", "issue_type"]),
      (.github, ["number", "title"]),
    ]
    guard let likely = signs.first(where: { $1.allSatisfy { record[$0] != nil } })?.0, likely != format else {
      return
    }
    throw TransitError(
      .invalidInput, "This looks like \(likely.rawValue), not \(format.rawValue): see \(record.place).",
      remedy: "Use: \(.importAs(format: likely.rawValue))")
  }

  private static func adapt(beads record: inout Record) {
    let links = record["dependencies"]?.elements ?? []
    let blocking = links.filter { ["blocks", "blocked-by"].contains($0["type"]?.string ?? "blocks") }
    record.given[.plan(.blockedBy)] = .array(blocking.map { $0["depends_on_id"] ?? $0["id"] ?? $0 })
    // Its notes are not its description, even where that is empty.
    record.given[.description] = record.remove("description") ?? .null
  }

  private static func adapt(taskwarrior record: inout Record) {
    record.given[.id] = record.remove("uuid")
    record.given[.name] = record.remove("description")
    record.given[.completed] = record.remove("end")
    // Its parent is the pattern that a recurring task was made from.
    record.given[.plan(.parent)] = .null
    if let working = record.remove("id"), working.integer != 0 { record.keep(working, as: "number") }
    if record["status"]?.string == "recurring" {
      record.given[.plan(.labels)] = .array((record.remove("tags")?.elements ?? []) + ["recurring"])
      record.repairs.append(
        "It is the pattern for a recurring task, and became one task with the label 'recurring'.")
    }
    if let start = record["start"], record["status"]?.string == "pending" {
      record.given[.status] = .string(Status.inProgress.rawValue)
      record.given[.changed] = start
    }
  }

  private static func adapt(github record: inout Record, name: inout String?) {
    record.given[.id] = record.remove("number")
    if let node = record.remove("id") { record.keep(node, as: "nodeId") }
    record.given[.completed] = record.remove("closedAt") ?? .null
    if ["not_planned", "duplicate"].contains(record["stateReason"]?.string?.folded) {
      record.given[.status] = .string(Status.abandoned.rawValue)
    }
    let path = record["url"]?.string?.split(separator: "/").dropLast(2)
    name = name ?? path?.last.map(String.init)
  }

  private static func adapt(own record: inout Record) {
    guard let uuid = record["taskId"]?.string.flatMap({ UUID($0) }) else { return }
    record.identity = (uuid, record["displayId"]?.integer.flatMap { TaskNumber($0) })
    for (key, value) in record["metadata"]?.members ?? [] where !value.isNull {
      record.metadata[key] = value.plainText
    }
    if let json = record["project"], let name = json["name"]?.string {
      // A colour is not worth refusing a task for.
      var project = Project(
        key: json["key"]?.string ?? "", uuid: record["projectId"]?.string.flatMap { UUID($0) } ?? .random(),
        name: name,
        description: json["description"]?.string ?? "",
        color: Result { try Color(spelled: json["color"]?.string ?? "") }.success ?? .gray)
      project.repository = json["gitRepo"]?.string
      project.isArchived = json["archived"]?.isTrue == true
      record.project = project
      record.remove("project")
    }
    for key in [
      "taskId", "displayId", "metadata", "projectId", "path", "claim", "revision", "subtasks", "checklist",
      "checklistItems",
    ] {
      record.remove(key)
    }
  }
}
