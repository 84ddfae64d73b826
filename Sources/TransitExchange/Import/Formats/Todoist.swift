import TransitBase
import TransitJSON
import TransitModel
import TransitSystem

extension Dialect {
  /// One project, whose rows are tasks, sections and notes. It has neither IDs nor finished tasks.
  static let todoist = Dialect(
    container: .table, headerSigns: [["TYPE", "CONTENT", "INDENT"]],
    columns: [.name: ["CONTENT"], .plan(.assignee): ["RESPONSIBLE"], .plan(.due): ["DEADLINE", "DATE"]],
    plainColumns: ["TYPE"], priorities: [.high: ["1"], .medium: ["2"], .low: ["3"]], isScopedByName: true,
    adapt: Todoist.adapt)
}

private enum Todoist {
  static func adapt(_ source: inout Source) {
    var tasks: [Record] = []
    var section: JSON?
    var ancestors: [(indent: Int, place: String)] = []
    for var row in source.records {
      switch row.remove("TYPE")?.plainText.folded {
      case "meta": continue
      case "section":
        section = row.value(for: .name)
        ancestors = []
      case "note" where tasks.isEmpty:
        source.refused.append(
          ImportNote(record: row.place, text: "It is a note on the project, not on a task."))
      case "note": add(note: row, to: &tasks[tasks.count - 1])
      default:
        let indent = row.remove("INDENT").flatMap { Double($0.plainText) }.flatMap(Int.init(exactly:)) ?? 1
        ancestors.removeAll { $0.indent >= indent }
        row.derive(.plan(.parent), JSON(ancestors.last?.place), from: "INDENT")
        row.derive(.status, section, from: "section")
        row.aliases = [row.place]
        ancestors.append((indent, row.place))
        adapt(task: &row)
        tasks.append(row)
      }
    }
    source.records = tasks
    // Only the file names the project. A browser saves a second download as `Home (1).csv`.
    let file = Path.name(of: source.request.path)
    source.name =
      file.folded.hasSuffix(".csv") ? withoutNumber(String(file.dropLast(4))) : source.request.project
  }

  static func adapt(task record: inout Record) {
    let words = record.value(for: .name)?.plainText.words ?? []
    let labels = words.filter { $0.hasPrefix("@") && $0.count > 1 }
    if (1..<max(1, words.count)).contains(labels.count) {
      record.transform(.name) { _ in .string(words.without(labels).joined(separator: " ")) }
      record.derive(.plan(.labels), JSON(texts: labels.map { String($0.dropFirst()) }), from: "CONTENT")
    }
    // That is what a task has when none was chosen.
    if record["PRIORITY"].flatMap({ Double($0.plainText) }) == 4 { record.remove("PRIORITY") }
    record.transform(.plan(.assignee)) { .string(name(of: $0)) }
    if let date = record["DATE"]?.string, case .success = Result(catching: { try Period(spelled: date) }) {
      record.derive(.plan(.repeat), record.remove("DATE"), from: "DATE")
    }
  }

  static func add(note: Record, to task: inout Record) {
    let comment = JSON(
      comment: note.value(for: .name)?.plainText ?? "", by: note["AUTHOR"].map(name), at: note["DATE"]?.string
    )
    let earlier = task.remove("notes")?.elements ?? []
    task.derive(.comments, .array(earlier + [comment]), from: "notes")
  }

  static func name(of person: JSON) -> String { withoutNumber(person.plainText) }

  /// `Name (1234)` without its brackets.
  static func withoutNumber(_ text: String) -> String {
    guard text.hasSuffix(")"), let opening = text.lastIndex(of: "("),
      text[opening...].dropFirst().dropLast().allSatisfy(\.isNumber)
    else { return text }
    return String(text[..<opening]).trimmed
  }
}
