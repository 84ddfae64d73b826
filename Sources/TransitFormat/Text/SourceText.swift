import TransitBase

/// A file's text as UTF-8, with its encoding and line ends, changed only by splicing.
struct SourceText {
  struct Line {
    /// Without its line end.
    let range: Range<Int>
    let content: ArraySlice<UInt8>
    /// Where the next line starts.
    let next: Int

    var isBlank: Bool { content.allSatisfy(\.isBlank) }
  }

  /// Replaces a range with text whose lines end in plain line feeds.
  struct Splice {
    let range: Range<Int>
    let text: String

    init(_ range: Range<Int>, with text: String = "") {
      self.range = range
      self.text = text
    }

    init(at offset: Int, insert text: String) { self.init(offset..<offset, with: text) }
  }

  enum LineEnd { case lineFeed, carriageReturnAndLineFeed, carriageReturn }

  private(set) var bytes: [UInt8]
  let encoding: TextEncoding
  /// The first line's end decides. In a file of line feeds, a carriage return is part of the text.
  private(set) var lineEnd: LineEnd

  init(file: [UInt8]) throws(Problem) {
    guard file.count <= Limits.fileBytes else { throw .fileTooLarge }
    encoding = TextEncoding(of: file)
    bytes = try encoding.decode(file)
    if let first = bytes.firstIndex(of: .lineFeed) {
      lineEnd = first > 0 && bytes[first - 1] == .carriageReturn ? .carriageReturnAndLineFeed : .lineFeed
    } else {
      lineEnd = bytes.contains(.carriageReturn) ? .carriageReturn : .lineFeed
      bytes = bytes.map { $0 == .carriageReturn ? .lineFeed : $0 }
    }
  }

  init(_ text: String, encoding: TextEncoding = .utf8, lineEnd: LineEnd = .lineFeed) {
    bytes = []
    self.encoding = encoding
    self.lineEnd = lineEnd
    bytes = stored(text)
  }

  /// The bytes to save.
  var file: [UInt8] {
    encoding.encode(lineEnd == .carriageReturn ? bytes.map { $0 == .lineFeed ? .carriageReturn : $0 } : bytes)
  }

  var end: Int { bytes.count }

  /// The rest of the line from `offset`, or nil at the end of the text.
  func line(from offset: Int) -> Line? {
    guard offset < end else { return nil }
    let feed = bytes.withUnsafeBytes { $0.offset(of: .lineFeed, from: offset) } ?? end
    let hasReturn =
      lineEnd == .carriageReturnAndLineFeed && feed > offset && bytes[feed - 1] == .carriageReturn
    let range = offset..<feed - (hasReturn ? 1 : 0)
    return Line(range: range, content: bytes[range], next: min(feed + 1, end))
  }

  /// The lines that start in a range.
  func lines(in range: Range<Int>) -> some Sequence<Line> {
    sequence(state: range.lowerBound) { offset in
      guard offset < range.upperBound, let line = line(from: offset) else { return nil }
      offset = line.next
      return line
    }
  }

  func startOfLine(at offset: Int) -> Int { bytes[..<offset].lastIndex(of: .lineFeed).map { $0 + 1 } ?? 0 }

  func startOfLine(after offset: Int) -> Int { line(from: offset)?.next ?? end }

  func lineNumber(at offset: Int) -> Int { 1 + bytes[..<min(offset, end)].count { $0 == .lineFeed } }

  /// The text in a range, with plain line feeds.
  func text(_ range: Range<Int>) -> String {
    guard lineEnd == .carriageReturnAndLineFeed else { return String(utf8: bytes[range]) }
    let kept = range.filter { bytes[$0] != .carriageReturn || $0 + 1 == end || bytes[$0 + 1] != .lineFeed }
    return String(utf8: kept.map { bytes[$0] })
  }

  /// Splices must not overlap. Insertions at one place keep their order.
  func applying(_ splices: [Splice]) -> SourceText {
    var result = self
    result.bytes = []
    // Where carriage returns end the lines, one in the text could not be told from them.
    if lineEnd == .carriageReturn, splices.contains(where: { $0.text.utf8.contains(.carriageReturn) }) {
      result.lineEnd = .lineFeed
    }
    var copied = 0
    for splice in splices.sorted(by: {
      ($0.range.lowerBound, $0.range.count) < ($1.range.lowerBound, $1.range.count)
    }) {
      result.bytes += bytes[copied..<max(copied, splice.range.lowerBound)] + stored(splice.text)
      copied = max(copied, splice.range.upperBound)
    }
    result.bytes += bytes[copied...]
    return result
  }

  private func stored(_ text: String) -> [UInt8] {
    Array((lineEnd == .carriageReturnAndLineFeed ? text.lines.joined(separator: "\r\n") : text).utf8)
  }
}

extension Problem {
  package static var fileTooLarge: Problem {
    Problem(
      "The file is over the limit of \(Limits.spelled(Limits.fileBytes)).",
      remedy: "Keep long text in a file of its own, and link to it.")
  }
}
