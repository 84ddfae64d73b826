import TransitBase
import TransitModel

/// The comments at the end of a task file: each a byline, then quoted lines.
struct CommentSection {
  private struct Block {
    var byline: Byline?
    var range: Range<Int>
    var lines: [ArraySlice<UInt8>] = []

    var comment: TaskComment {
      TaskComment(
        author: byline?.author ?? "", isAgent: byline?.isAgent ?? false, created: byline?.time,
        text: String(utf8: Array(lines.joined(separator: [.lineFeed])).trimmed))
    }
  }

  private let source: SourceText
  private let heading: SourceText.Line?
  private var blocks: [Block] = []

  /// Text typed without a byline or without quote marks is kept as a comment too, never hidden.
  init(under heading: SourceText.Line?, in source: SourceText, zone: TimeZone) {
    self.source = source
    self.heading = heading
    guard let heading else { return }
    var followsBlank = false
    for line in source.lines(in: heading.next..<source.end) {
      defer { followsBlank = line.isBlank }
      let isQuoted = line.content.first == UInt8(ascii: ">")
      if let byline = Byline(line.content, zone: zone) {
        blocks.append(Block(byline: byline, range: line.range))
        continue
      }
      let endsSignedComment =
        followsBlank && !isQuoted && blocks.last.map { $0.byline != nil && !$0.comment.text.isEmpty } == true
      if !line.isBlank, blocks.isEmpty || endsSignedComment { blocks.append(Block(range: line.range)) }
      guard let last = blocks.indices.last else { continue }
      let marks = isQuoted ? (line.content.dropFirst().first == .space ? 2 : 1) : 0
      blocks[last].lines.append(line.content.dropFirst(marks))
      if !line.isBlank { blocks[last].range = blocks[last].range.lowerBound..<line.range.upperBound }
    }
  }

  var comments: [TaskComment] { blocks.map(\.comment) }

  private var spellings: [(TaskComment, String)] { blocks.map { ($0.comment, source.text($0.range)) } }

  /// The splices that leave these comments in the file. Those already there, or in `others`, keep their bytes.
  func splices(for wanted: [TaskComment], spelledAsIn others: [CommentSection]) -> [SourceText.Splice] {
    let present = comments
    guard wanted != present else { return [] }
    let kept = zip(present, wanted).prefix { $0 == $1 }.count
    let spellings = Dictionary(([self] + others).flatMap(\.spellings)) { first, _ in first }
    let text = wanted.dropFirst(kept).map { "\n\n" + (spellings[$0] ?? Self.spell($0)) }.joined()
    guard let heading else {
      let lastLine = source.line(from: source.bytes.trimmed.endIndex)
      return [
        .init(
          at: lastLine?.range.upperBound ?? source.end, insert: "\n\n" + ReservedLine.commentsTitle + text)
      ]
    }
    let start = kept == 0 ? heading.range.upperBound : blocks[kept - 1].range.upperBound
    return [.init(start..<(blocks.last?.range.upperBound ?? start), with: text)]
  }

  private static func spell(_ comment: TaskComment) -> String {
    let quoted = comment.text.lines.map { $0.isEmpty ? ">" : "> " + $0 }
    guard let time = comment.created else {
      // Only an unquoted first line parts it from the comment above. Text that would be misread so can only have come first.
      let first = Array(comment.text.lines[0].utf8)
      let needsQuote = first.first == UInt8(ascii: ">") || Byline(first[...], zone: .utc) != nil
      return ((needsQuote ? quoted : comment.text.lines).prefix(1) + quoted.dropFirst()).joined(
        separator: "\n")
    }
    return ([Byline(author: comment.author, isAgent: comment.isAgent, time: time).line] + quoted).joined(
      separator: "\n")
  }
}

/// `**Sam** · 2026-12-02T11:00:00Z`, with `(agent)` after an agent's name.
struct Byline {
  let author: String
  let isAgent: Bool
  let time: Timestamp

  var line: String { "**\(author)**\(isAgent ? " (agent)" : "") · \(time)" }
}

extension Byline {
  /// Reads from the right, since a name may hold any of the signs.
  init?(_ line: ArraySlice<UInt8>, zone: TimeZone) {
    let star = UInt8(ascii: "*")
    guard line.starts(with: [star, star]), let close = line.lastIndex(of: star), close - line.startIndex > 3,
      line[close - 1] == star
    else { return nil }
    var rest = line[(close + 1)...].trimmed
    let isAgent = rest.starts(with: "(agent)".utf8) { $0.lowercased == $1 }
    rest = rest.dropFirst(isAgent ? 7 : 0)
    let separator = rest.prefix { !$0.isDigit }
    guard !separator.contains(where: \.isLetter),
      let time = Timestamp(String(utf8: rest.dropFirst(separator.count)), in: zone)
    else { return nil }
    self.init(author: String(utf8: line[(line.startIndex + 2)..<(close - 1)]), isAgent: isAgent, time: time)
  }
}

extension TaskFile {
  /// Whether a text has a comment's byline, as a description does once the heading of the comments is changed.
  package static func hasByline(in text: String) -> Bool {
    text.lines.contains { Byline(Array($0.utf8)[...], zone: .utc) != nil }
  }
}
