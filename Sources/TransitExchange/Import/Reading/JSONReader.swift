import TransitBase
import TransitJSON
import TransitModel

/// The formats that are JSON: one document, or one object on each line.
enum JSONReader {
  private typealias Entry = (place: String, value: JSON)

  static func read(_ text: [UInt8], into source: inout Source) throws {
    let entries: [Entry]
    switch Result(catching: { () throws(TransitError) in try JSON(parsing: text, limit: .max) }) {
    case .success(let document):
      entries = try tasks(in: document, of: &source).enumerated().map { ("record \($0 + 1)", $1) }
    case .failure(let error):
      entries = lines(in: text, refusing: &source.refused)
      guard !entries.isEmpty || text.trimmed.isEmpty else {
        throw TransitError(
          .invalidInput, error.cause,
          remedy: "Export it again, as an array or as one object on each line. Nothing was imported.")
      }
    }
    let columns = source.columns
    for (place, value) in entries {
      guard let members = value.members else {
        source.refused.append(ImportNote(record: place, text: "It is not an object."))
        continue
      }
      if let likely = format(of: value), likely != source.format {
        throw source.format.mistaken(for: likely, at: place)
      }
      source.add(members, at: place, using: columns)
    }
  }

  private static func tasks(in document: JSON, of source: inout Source) throws -> [JSON] {
    for format in ImportFormat.allCases {
      guard let tasks = format.dialect.unpack(document, &source) else { continue }
      guard [format, .json].contains(source.format) else {
        throw source.format.mistaken(for: format, at: "its first keys")
      }
      source.format = format
      return tasks
    }
    guard source.format.dialect.container == .json else {
      throw source.format.mistaken(for: .json, at: "its first keys")
    }
    // An MCP tool's list comes wrapped.
    return (document["tasks"] ?? document).elements
  }

  private static func lines(in text: [UInt8], refusing refused: inout [ImportNote]) -> [Entry] {
    var entries: [Entry] = []
    for (index, line) in text.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated()
    where !line.trimmed.isEmpty {
      do {
        entries.append(("line \(index + 1)", try JSON(parsing: Array(line.trimmed), limit: .max)))
      } catch {
        // Unless the first line stands alone, this is one value, and a fault anywhere puts all of it in doubt.
        if text.trimmed.first != UInt8(ascii: "{") || line.trimmed.count == 1, entries.isEmpty { break }
        refused.append(ImportNote(record: "line \(index + 1)", text: "It is not valid JSON."))
      }
    }
    return entries
  }

  private static func format(of task: JSON) -> ImportFormat? {
    let signs: [(format: ImportFormat, keys: [String])] = [
      (.json, ["taskId"]), (.taskwarrior, ["uuid", "entry"]), (.beads, ["id", "issue_type"]),
      (.github, ["number", "title"]),
    ]
    return signs.first { $0.keys.allSatisfy { task[$0]?.unlessEmpty != nil } }?.format
  }
}
