import TransitBase
import TransitJSON
import TransitModel

/// A table whose header row names its columns, wherever that row is and whatever parts its cells.
enum CSVReader {
  private struct Layout {
    let delimiter: UInt8
    let headerIndex: Int
    /// The tool whose header it is.
    let tool: ImportFormat?
    /// How many roles its header has, and how many cells.
    let fit: (known: Int, width: Int)
  }

  static let metadataPrefix = "metadata."
  private static let lastHeaderRow = 30

  static func read(_ text: [UInt8], into source: inout Source) throws {
    if text.trimmed.isEmpty { return }
    let layout = try layout(of: text[...], for: source.request)
    let rows = try CSV.rows(in: text[...], delimiter: layout.delimiter)
    let headerLine = rows[layout.headerIndex].line
    if let tool = layout.tool, tool != source.format {
      guard source.format == .csv else { throw source.format.mistaken(for: tool, at: "line \(headerLine)") }
      source.format = tool
    }
    if rows[..<layout.headerIndex].contains(where: { !$0.cells.allSatisfy(\.isBlank) }) {
      source.remarks.append("The header is on line \(headerLine); what is above it was left out.")
    }
    let header = rows[layout.headerIndex].cells.map(\.withoutSpaceAround)
    let meanings = header.map(source.columns.meaning)
    source.keys = Set(header)
    for (line, untrimmed) in rows[(layout.headerIndex + 1)...] where !untrimmed.allSatisfy(\.isBlank) {
      guard untrimmed.dropFirst(header.count).allSatisfy(\.isBlank) else {
        let text =
          "It has \(untrimmed.count) cells, but the header has \(header.count). Put quotes around a cell with a delimiter in it."
        source.refused.append(ImportNote(record: "line \(line)", text: text))
        continue
      }
      if untrimmed.lazy.map(\.withoutSpaceAround).elementsEqual(header) { continue }
      source.records.append(record(of: untrimmed, under: header, meaning: meanings, at: "line \(line)"))
    }
  }

  /// Nil for a text that is no table, or that of no tool in particular.
  static func tool(thatWrote text: [UInt8]) -> ImportFormat? {
    Result { try layout(of: text[...], for: ImportRequest(.csv, from: "")) }.success?.tool
  }

  private static func record(
    of cells: [String], under header: [String], meaning meanings: [Columns.Meaning], at place: String
  ) -> Record {
    var fields: [Record.Field] = []
    var metadata = Metadata()
    for (column, (title, cell)) in zip(header, cells).enumerated() where !cell.isBlank {
      let value = JSON.string(cell.withoutSpaceAround)
      let meaning = meanings[column]
      if meaning.role == nil, title.hasPrefix(metadataPrefix), title != metadataPrefix {
        metadata[String(title.dropFirst(metadataPrefix.count))] = cell
      } else if meaning.role?.isList == true, let index = fields.firstIndex(where: { $0.key == title }) {
        // Jira gives each label and comment a column of its own.
        fields[index].value = .array(fields[index].value.elements + [value])
      } else {
        fields.append(
          .init(key: title.isEmpty ? "column \(column + 1)" : title, value: value, meaning: meaning))
      }
    }
    var record = Record(at: place, fields: fields)
    record.metadata = metadata
    return record
  }

  /// For each delimiter, the header is the first row with a column for names, unless that is a lone title above a wider such row.
  /// The delimiter is the one that gives the most known headers.
  private static func layout(of bytes: ArraySlice<UInt8>, for request: ImportRequest) throws -> Layout {
    var options: [Layout] = []
    var firstProblem: Problem?
    for delimiter in ",;\t|".utf8 {
      // Further down, a wrong delimiter may well trip over a quote.
      for limit in 1...lastHeaderRow {
        let attempt = Result { () throws(Problem) in
          try CSV.rows(in: bytes, delimiter: delimiter, limit: limit)
        }
        if case .failure(let problem) = attempt { firstProblem = firstProblem ?? problem }
        guard let rows = attempt.success, rows.count == limit else { break }
        let cells = rows[limit - 1].cells.filter { !$0.isBlank }
        let tool = ImportFormat(header: cells)
        let columns = Columns(of: tool ?? request.format, mapped: request.columns)
        let roles = Set(cells.compactMap { columns.meaning(of: $0).role })
        guard roles.contains(.name) else { continue }
        options.append(
          Layout(delimiter: delimiter, headerIndex: limit - 1, tool: tool, fit: (roles.count, cells.count)))
        if cells.count > 1 { break }
      }
    }
    guard let best = options.min(by: { $1.fit < $0.fit }) else {
      throw firstProblem ?? noHeader(for: request)
    }
    return best
  }

  private static func noHeader(for request: ImportRequest) -> Problem {
    if let mapped = request.columns.first(where: { $0.role == .name }) {
      return Problem(
        "No header row has the column \(mapped.title.quoted).",
        remedy: "Check its spelling, and the file's encoding.")
    }
    let names = Role.name.usualNames.prefix(4).map(\.quoted).listed("or")
    return Problem(
      "No header row has a column for the tasks' names.",
      remedy: "Name a column \(names), or give \(.argument(.nameColumn)).")
  }
}
