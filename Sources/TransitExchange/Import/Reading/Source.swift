import TransitBase
import TransitFormat
import TransitJSON
import TransitSystem
import TransitViews

/// A record that was repaired or not taken, and why.
package struct ImportNote {
  package let record: String
  package let text: String
  /// Whether a remark counts it among its like.
  package var isCounted = false
}

/// All that was read from another tracker's files.
struct Source {
  let request: ImportRequest
  /// The one that was asked for, or the tool that a plain table or JSON file turned out to be from.
  var format: ImportFormat
  var records: [Record] = []
  var refused: [ImportNote] = []
  /// What was done to the input as a whole.
  var remarks: [String] = []
  /// What the source calls itself. It tells one source's IDs from another's, and may name a project.
  var name: String?
  /// The names of all its columns or keys, empty ones too.
  var keys: Set<String> = []

  init(_ request: ImportRequest) throws {
    self.request = request
    format = request.format
    do {
      try read()
      try format.dialect.adapt(&self)
    } catch let problem as Problem {
      throw TransitError(
        .invalidInput, "\(request.path):\(problem.line): \(problem.cause)",
        remedy: problem.remedy + " Nothing was imported.")
    } catch let error as SystemError where error.kind == .tooLarge {
      throw TransitError(
        .invalidInput, "\(request.path) is over the limit of \(Limits.spelled(Limits.importBytes)).",
        remedy: "Import it in parts.")
    }
    try requireMappedColumns()
    if format != request.format { remarks.insert("It was read as an export of \(format.rawValue).", at: 0) }
  }

  var columns: Columns { Columns(of: format, mapped: request.columns) }

  mutating func changeEach(_ change: (inout Record) -> Void) {
    for index in records.indices { change(&records[index]) }
  }

  mutating func add(_ members: [(key: String, value: JSON)], at place: String, using columns: Columns) {
    keys.formUnion(members.map(\.key))
    records.append(Record(at: place, members: members, columns: columns))
  }

  /// A file's text as UTF-8.
  func decoded(_ file: [UInt8]) throws(Problem) -> [UInt8] {
    guard let encoding = request.encoding else { return try ForeignText.utf8(of: file) }
    let (text, isComplete) = encoding.convert(file, to: .utf8)
    guard isComplete else {
      throw Problem(
        line: 1 + text.count { $0 == 0x0A }, "The text is not valid \(encoding.name).",
        remedy: "Name the encoding that it was saved in.")
    }
    return try ForeignText.utf8(of: text)
  }

  private mutating func read() throws {
    let container = format.dialect.container
    if container == .folder { return }
    let text = try text(of: bytes())
    let isJSON = [UInt8(ascii: "{"), UInt8(ascii: "[")].contains(text.trimmed.first)
    guard container == .table || (container == .tableOrJSON && !isJSON) else {
      if !isJSON, let tool = CSVReader.tool(thatWrote: text) {
        throw format.mistaken(for: tool, at: "its header")
      }
      return try JSONReader.read(text, into: &self)
    }
    // A title above a table's header may start with a bracket too.
    if isJSON, case .success = Result(catching: { try JSON(parsing: text, limit: .max) }) {
      throw format.mistaken(for: .json, at: "line 1")
    }
    try CSVReader.read(text, into: &self)
  }

  private func bytes() throws -> [UInt8] {
    if request.path == "-" { return try StandardStream.input.readToEnd(limit: Limits.importBytes) }
    let inside = format == .beads ? [".beads/issues.jsonl", "issues.jsonl"] : []
    let path = inside.map { Path.join(request.path, $0) }.first(where: Path.exists) ?? request.path
    return try Path.read(path, limit: Limits.importBytes)
  }

  /// A table that is not Unicode, and whose encoding nobody names, counts as what Excel writes in Western Europe.
  private mutating func text(of file: [UInt8]) throws -> [UInt8] {
    let attempt = Result { [self] () throws(Problem) in try decoded(file) }
    guard case .failure(let problem) = attempt, request.encoding == nil else { return try attempt.get() }
    let option = Action.argument(.encoding)
    // A file with any valid letter beyond ASCII is damaged UTF-8, not another encoding.
    let hasUTF8 = String(utf8: file).unicodeScalars.contains { !$0.isASCII && $0 != "\u{FFFD}" }
    let converted = Charset.windows1252.convert(file, to: .utf8)
    guard format.dialect.container != .json, converted.isComplete, !file.contains(0), !hasUTF8 else {
      throw Problem(line: problem.line, problem.cause, remedy: "Save the file as UTF-8, or give \(option).")
    }
    remarks.append(
      "The text is not UTF-8, and was read as Windows-1252. If letters are wrong, give \(option.shellWords).")
    return converted.bytes
  }

  private func requireMappedColumns() throws {
    let known = Set(keys.map(\.plainName))
    guard !keys.isEmpty, let missing = request.columns.first(where: { !known.contains($0.title.plainName) })
    else { return }
    throw TransitError(
      .invalidInput, "There is no column \(missing.title.quoted) to map. Nothing was imported.",
      remedy:
        "\(Suggestion.hint(for: missing.title, among: keys.sorted()))A dry run without that mapping lists the columns."
    )
  }
}
