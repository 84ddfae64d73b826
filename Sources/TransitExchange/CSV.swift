import TransitBase

/// Rows of cells, as RFC 4180 has them and as spreadsheets write them.
enum CSV {
  typealias Row = (line: Int, cells: [String])

  private static let quote = UInt8(ascii: "\"")

  static func rows(in bytes: ArraySlice<UInt8>, delimiter: UInt8, limit: Int = .max) throws(Problem) -> [Row]
  {
    var rows = [Row]()
    var cells = [String]()
    var rest = bytes
    var line = 1
    var firstLine = 1
    while rows.count < limit {
      let start = rest.drop { $0 == 0x20 }
      var cell: [UInt8] = []
      if start.first == quote {
        (cell, rest) = try quoted(start.dropFirst(), line: line)
        line += cell.count { $0 == 0x0A }
        rest = rest.drop { $0 == 0x20 }
      }
      let plain = rest.prefix { $0 != delimiter && $0 != 0x0A && $0 != 0x0D }
      guard start.first != quote || plain.isEmpty else {
        throw Problem(
          line: line, "Text follows a cell's closing quote.",
          remedy: "Put the whole cell in quotes, and double each quote inside it.")
      }
      cells.append(unguarded(String(utf8: cell + plain)))
      rest = rest[plain.endIndex...]
      guard rest.first != delimiter else {
        rest = rest.dropFirst()
        continue
      }
      rows.append((firstLine, cells))
      rest = rest.dropFirst(rest.starts(with: [0x0D, 0x0A]) ? 2 : 1)
      cells = []
      line += 1
      firstLine = line
      if rest.isEmpty { break }
    }
    return rows
  }

  /// With a byte order mark, without which Excel would take it for another encoding.
  static func text(of rows: [[String]]) -> [UInt8] {
    [0xEF, 0xBB, 0xBF] + rows.flatMap { ($0.map(cell).joined(separator: ",") + "\r\n").utf8 }
  }

  private static func cell(_ text: String) -> String {
    let guarded = (needsGuard(text) ? "'" : "") + changingInnerGuards(in: text) { "'" + $0 }
    guard
      guarded.utf8.contains(where: { $0 < 0x20 || ",;\"".utf8.contains($0) }) || guarded != guarded.trimmed
    else { return guarded }
    return "\"" + guarded.unicodeScalars.map { $0 == "\"" ? "\"\"" : String($0) }.joined() + "\""
  }

  /// An apostrophe keeps a spreadsheet from taking a cell for a formula. A cell that looks guarded already gets one too.
  private static func needsGuard(_ text: String) -> Bool {
    let rest = text.unicodeScalars.drop { $0 == "'" }
    return rest.first == "\t" || rest.first == "\r"
      || rest.first { !$0.properties.isWhitespace && !$0.isControl }.map("=+-@＝＋－＠".unicodeScalars.contains)
        == true
  }

  private static func unguarded(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "'")) else { return text }
    let whole = changingInnerGuards(in: text) { $0.hasPrefix("'") ? String($0.dropFirst()) : $0 }
    return whole.utf8.first == UInt8(ascii: "'") && needsGuard(whole)
      ? String(whole.unicodeScalars.dropFirst()) : whole
  }

  /// A spreadsheet that expects semicolons starts a new cell after each, and on each line. There, `=` needs a guard too.
  private static func changingInnerGuards(in text: String, _ change: (String) -> String) -> String {
    var rest = text.utf8[...]
    var result = [UInt8]()
    while let end = rest.firstIndex(where: { ";\n\t".utf8.contains($0) }) {
      result += rest[...end]
      rest = rest[end...].dropFirst()
      let marks = rest.prefix { $0 == UInt8(ascii: "'") }
      guard rest.dropFirst(marks.count).first == UInt8(ascii: "=") else { continue }
      result += change(String(utf8: marks)).utf8
      rest = rest.dropFirst(marks.count)
    }
    return String(utf8: result + rest)
  }

  private static func quoted(_ bytes: ArraySlice<UInt8>, line: Int) throws(Problem) -> (
    cell: [UInt8], rest: ArraySlice<UInt8>
  ) {
    var cell = [UInt8]()
    var rest = bytes
    while let byte = rest.popFirst() {
      if byte == quote {
        guard rest.first == quote else { return (cell, rest) }
        rest = rest.dropFirst()
      }
      // The file's kind of line end is no part of the text.
      if byte != 0x0D { cell.append(byte) } else if rest.first != 0x0A { cell.append(0x0A) }
    }
    throw Problem(
      line: line, "A quote opens here and is never closed.", remedy: "Close it, or export the file again.")
  }
}
