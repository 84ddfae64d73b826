import TransitBase
import TransitModel

/// The parts of a task's or project's text, found line by line, so that a half-typed file has them too.
///
/// Lines count from 0.
package struct FileOutline {
  package struct Entry {
    package enum Kind: Equatable {
      case field
      case heading(level: Int)
      case checklistItem, comment
    }

    package let kind: Kind
    package let line: Int
    /// A field's key, a heading's or an item's text, or a comment's author.
    package let title: String
    package var detail = ""
  }

  /// The lines between the fences. While there is only one fence, those up to the first blank line.
  package private(set) var frontMatter = 0..<0
  package private(set) var entries: [Entry] = []

  package init(of text: String, zone: TimeZone) {
    let source = SourceText(text + "\n")
    let lines = Array(source.lines(in: 0..<source.end))
    var bodyStart = 0
    if let opening = lines.firstIndex(where: { !$0.isBlank }), MarkdownFile<TaskKey>.isFence(lines[opening]) {
      let rest = lines[(opening + 1)...]
      let closing = MarkdownFile<TaskKey>.closingFence(after: lines[opening], in: source)
      let end =
        rest.firstIndex { $0.range == closing?.range }
        ?? rest.firstIndex(where: \.isBlank).map { $0 + 1 }
      frontMatter = opening + 1..<(end ?? lines.count)
      bodyStart = frontMatter.upperBound
    }
    entries = frontMatter.compactMap { Self.field(in: lines[$0].content, at: $0) }
    var openFence: ArraySlice<UInt8>?
    for index in bodyStart..<lines.count {
      openFence = ReservedLine.fence(after: lines[index].content, whileOpen: openFence)
      if openFence == nil, let entry = Self.bodyEntry(in: lines[index].content, at: index, zone: zone) {
        entries.append(entry)
      }
    }
  }

  /// The field that a line of the front matter belongs to: its own, or the one whose list it continues.
  package func field(at line: Int) -> Entry? {
    frontMatter.contains(line) ? entries.last { $0.kind == .field && $0.line <= line } : nil
  }

  private static func field(in line: ArraySlice<UInt8>, at index: Int) -> Entry? {
    guard line.first?.isLetter == true, let (key, value) = String(utf8: line).cut(at: ":") else { return nil }
    return Entry(kind: .field, line: index, title: key.trimmed, detail: value.trimmed)
  }

  private static func bodyEntry(in line: ArraySlice<UInt8>, at index: Int, zone: TimeZone) -> Entry? {
    let level = line.prefix { $0 == .hash }.count
    if (1...6).contains(level), line.dropFirst(level).first?.isBlank == true {
      return Entry(
        kind: .heading(level: level), line: index, title: String(utf8: line.dropFirst(level).trimmed))
    }
    if let byline = Byline(line, zone: zone) {
      return Entry(
        kind: .comment, line: index, title: byline.author, detail: zone.dayAndTime(of: byline.time))
    }
    guard let box = Checklist.box(in: line), line.first != UInt8(ascii: ">") else { return nil }
    return Entry(kind: .checklistItem, line: index, title: String(utf8: line[(box - 1)...].trimmed))
  }
}
