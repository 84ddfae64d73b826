import TransitBase
import TransitFormat
import TransitJSON
import TransitModel

/// A table whose header row names its columns, wherever that row is and whatever parts its cells.
enum CSVReader {
  static let metadataPrefix = "metadata."

  static func read(_ file: [UInt8]) throws -> Source {
    var source = Source()
    let bytes = try decoded(file, remarks: &source.remarks)[...]
    if bytes.trimmed.isEmpty { return source }
    let (delimiter, headerIndex) = try layout(of: bytes)
    let rows = try CSV.rows(in: bytes, delimiter: delimiter)
    let header = rows[headerIndex].cells.map(tidied)
    if rows[..<headerIndex].contains(where: { !$0.cells.allSatisfy(\.isBlank) }) {
      source.remarks.append("The header is on line \(rows[headerIndex].line); what is above it was left out.")
    }
    for (line, cells) in rows[(headerIndex + 1)...]
    where !cells.allSatisfy(\.isBlank) && cells.map(tidied) != header {
      guard cells.dropFirst(header.count).allSatisfy(\.isBlank) else {
        let text =
          "It has \(cells.count) cells, and the header \(header.count). Put quotes around a cell with a delimiter in it."
        source.refused.append(ImportNote(record: "line \(line)", text: text))
        continue
      }
      source.records.append(record(of: cells, under: header, at: "line \(line)"))
    }
    return source
  }

  private static func record(of cells: [String], under header: [String], at place: String) -> Record {
    var fields = [(key: String, value: JSON)]()
    var metadata = Metadata()
    for (column, (title, cell)) in zip(header, cells).enumerated() where !cell.isBlank {
      if title.hasPrefix(metadataPrefix), title != metadataPrefix {
        metadata[String(title.dropFirst(metadataPrefix.count))] = cell
      } else if Record.Role.byName[Record.plainName(title)]?.isList == true,
        let index = fields.firstIndex(where: { $0.key == title })
      {
        // Jira gives each label and comment a column of its own.
        fields[index].value = .array(fields[index].value.elements + [.string(tidied(cell))])
      } else {
        fields.append((title.isEmpty ? "column \(column + 1)" : title, .string(tidied(cell))))
      }
    }
    var record = Record(at: place, fields: fields)
    record.metadata = metadata
    if let uuid = record["uuid"]?.string.flatMap({ UUID($0) }) {
      let number = record["id"]?.string.flatMap { $0.hasPrefix("T-") ? TaskNumber($0) : nil }
      record.identity = (uuid, number)
      for key in ["uuid"] + (number == nil ? [] : ["id"]) { record.remove(key) }
    }
    return record
  }

  /// Without the blank space, no-break spaces included, that typing and pasting leave around a cell.
  private static func tidied(_ cell: String) -> String {
    let scalars = cell.unicodeScalars.drop(while: \.properties.isWhitespace)
    return scalars.lastIndex { !$0.properties.isWhitespace }.map { String(scalars[...$0]) } ?? ""
  }

  /// For each delimiter, the header is the first row with a column for names, unless that is a lone title above a wider such row.
  /// The delimiter is the one that gives the most known headers.
  private static func layout(of bytes: ArraySlice<UInt8>) throws -> (delimiter: UInt8, headerIndex: Int) {
    var options: [(delimiter: UInt8, headerIndex: Int, known: Int, width: Int)] = []
    var firstProblem: Problem?
    for delimiter in ",;\t|".utf8 {
      // Further down, a wrong delimiter may well trip over a quote.
      for limit in 1...30 {
        let attempt = Result { () throws(Problem) in
          try CSV.rows(in: bytes, delimiter: delimiter, limit: limit)
        }
        if case .failure(let problem) = attempt { firstProblem = firstProblem ?? problem }
        guard let rows = attempt.success, rows.count == limit else { break }
        let cells = rows[limit - 1].cells.map(tidied).filter { !$0.isEmpty }
        let roles = Set(cells.compactMap { Record.Role.byName[Record.plainName($0)] })
        guard roles.contains(.name) else { continue }
        options.append((delimiter, limit - 1, roles.count, cells.count))
        if cells.count > 1 { break }
      }
    }
    guard let best = options.min(by: { ($1.known, $1.width) < ($0.known, $0.width) }) else {
      throw firstProblem
        ?? Problem(
          "No header row has a column for the tasks' names.",
          remedy: "Call one \(Record.Role.name.names.prefix(4).map(\.quoted).listed("or")).")
    }
    return (best.delimiter, best.headerIndex)
  }

  private static func decoded(_ file: [UInt8], remarks: inout [String]) throws -> [UInt8] {
    do {
      return try ForeignText.utf8(of: file)
    } catch {
      // A file with any valid letter beyond ASCII is damaged UTF-8, not another encoding.
      let hasUTF8 = String(utf8: file).unicodeScalars.contains { !$0.isASCII && $0 != "\u{FFFD}" }
      let converted = Charset.windows1252.convert(file, to: .utf8)
      guard converted.isComplete, !file.contains(0), !hasUTF8 else { throw error }
      remarks.append("The text is not UTF-8, and was read as Windows-1252. Check any accents.")
      return converted.bytes
    }
  }
}
