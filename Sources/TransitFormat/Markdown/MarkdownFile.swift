import TransitBase
import TransitModel

/// What task and project files share: front matter, a heading that is the name, and a description.
struct MarkdownFile<Key: FieldKey> {
  typealias Splice = SourceText.Splice

  let source: SourceText
  let fields: Fields<Key>
  private let heading: Heading?
  /// The `## Comments` line, in a kind of file that has one.
  let commentsHeading: SourceText.Line?
  private let closingFence: SourceText.Line
  private let hasComments: Bool

  init(_ source: SourceText, hasComments: Bool) throws(Problem) {
    try ReservedLine.refuseConflictMarkers(in: source)
    guard let opening = Self.openingFence(in: source) else {
      throw Problem(
        "The file does not start with front matter.", remedy: "Put its fields between two lines of '---'.")
    }
    guard let closing = Self.closingFence(after: opening, in: source) else {
      throw Problem(
        line: source.lineNumber(at: opening.range.lowerBound), "The front matter is never closed.",
        remedy: "Add a line of '---' after the last field.")
    }
    self.source = source
    self.hasComments = hasComments
    closingFence = closing
    fields = try Fields(opening.next..<closing.range.lowerBound, in: source)
    heading = Heading(
      opening: closing.next..<source.end, in: source,
      underlines: Self.nameKeys(in: fields).isEmpty ? "=-" : "=")
    commentsHeading =
      hasComments
      ? ReservedLine.commentsHeading(in: (heading?.last ?? closing).next..<source.end, of: source) : nil
  }

  static func openingFence(in source: SourceText) -> SourceText.Line? {
    source.lines(in: 0..<source.end).first { !$0.isBlank }.flatMap { isFence($0) ? $0 : nil }
  }

  /// YAML and Pandoc also end front matter with `...`, and then there is no other fence right below.
  static func closingFence(after opening: SourceText.Line, in source: SourceText) -> SourceText.Line? {
    source.lines(in: opening.next..<source.end).first { line in
      guard line.content.starts(with: "...".utf8), line.content.trimmed.count == 3 else {
        return isFence(line)
      }
      return source.line(from: line.next).map(isFence) != true
    }
  }

  static func blank(hasComments: Bool) throws(Problem) -> MarkdownFile {
    try MarkdownFile(SourceText("---\n---\n"), hasComments: hasComments)
  }

  /// Everything after the front matter's last line, starting with that line's end.
  var body: Range<Int> { closingFence.range.upperBound..<source.end }

  var hasName: Bool { heading != nil || !Self.nameKeys(in: fields).isEmpty }

  /// The heading, or a `title:` or `name:` key. Where there are several, they must agree.
  func name(of owner: String) throws(Problem) -> String {
    var name: String?
    do {
      name = try heading.map { heading throws(TransitError) in
        try Valid.name(source.text(heading.text), of: owner)
      }
    } catch {
      throw Problem(line: source.lineNumber(at: heading?.text.lowerBound ?? 0), error)
    }
    for key in Self.nameKeys(in: fields) {
      let keyed = try fields.optional(key) { try Valid.name($0, of: owner) }
      if let name, let keyed, name != keyed {
        throw Problem(
          line: fields.line(of: key), "The \(owner) has two names: \(keyed.quoted) and \(name.quoted).",
          remedy: "Make them the same or keep one. A heading that is not the name can start with '##'.")
      }
      name = name ?? keyed
    }
    guard let name else {
      throw Problem(
        line: source.lineNumber(at: closingFence.next), "The \(owner) has no name.",
        remedy: "Start the text after the front matter with a line such as '# Its name'.")
    }
    return name
  }

  private static func nameKeys(in fields: Fields<Key>) -> [Key] {
    Key.nameKeys.filter { fields[$0] != nil }
  }

  var description: String {
    ReservedLine.unescape(source.text(descriptionRange), hasComments: hasComments).trimmed
  }

  func applying(_ splices: [Splice]) throws(Problem) -> MarkdownFile {
    splices.isEmpty ? self : try MarkdownFile(source.applying(splices), hasComments: hasComments)
  }

  func setting(_ changes: [Key: YAMLValue?]) throws(Problem) -> MarkdownFile {
    try applying(fields.splices(setting: changes))
  }

  func setting(name: String) throws(Problem) -> MarkdownFile {
    guard hasName else { return try addingHeading(name) }
    if try self.name(of: "file").isIdentical(to: name) { return self }
    let keys = Dictionary(
      uniqueKeysWithValues: Self.nameKeys(in: fields).map { ($0, YAMLValue?.some(.text(name))) })
    return try applying(fields.splices(setting: keys) + (heading.map { [$0.renaming(to: name)] } ?? []))
  }

  func setting(description text: String) throws(Problem) -> MarkdownFile {
    guard !text.isIdentical(to: description) else { return self }
    let old = descriptionRange
    let escaped = ReservedLine.escape(text, hasComments: hasComments)
    if let splices = splices(changingSingleBytesTo: escaped) { return try applying(splices) }
    // With the name in a key, a heading that opens the description would take its place.
    if heading == nil,
      Heading(opening: 0..<escaped.utf8.count, in: SourceText(escaped + "\n"), underlines: "=") != nil
    {
      return try addingHeading(name(of: "file")).setting(description: text)
    }
    // What is only added to leaves the rest as it was typed, with the indentation of its first line.
    if !old.isEmpty, case let kept = ReservedLine.escape(description, hasComments: hasComments) + "\n",
      escaped.utf8.starts(with: kept.utf8)
    {
      return try applying([
        Splice(at: old.upperBound, insert: "\n" + String(utf8: escaped.utf8.dropFirst(kept.utf8.count)))
      ])
    }
    if old.isEmpty { return try applying([Splice(at: headEnd, insert: "\n\n" + escaped)]) }
    return try applying([text.isEmpty ? Splice(headEnd..<old.upperBound) : Splice(old, with: escaped)])
  }

  /// For a tick. Writing the whole description would also even out line ends and indentation that were left uneven.
  private func splices(changingSingleBytesTo escaped: String) -> [Splice]? {
    let range = descriptionRange
    let before = ReservedLine.escape(description, hasComments: hasComments).lines
    let after = escaped.lines
    let stored = Array(source.lines(in: range))
    guard before.map(\.utf8.count) == after.map(\.utf8.count), stored.count == after.count else { return nil }
    var splices: [Splice] = []
    for (line, (old, new)) in zip(stored, zip(before, after)) where !old.isIdentical(to: new) {
      guard let box = Checklist.box(in: Array(new.utf8)),
        old.utf8.prefix(box).elementsEqual(new.utf8.prefix(box)),
        old.utf8.dropFirst(box + 1).elementsEqual(new.utf8.dropFirst(box + 1)),
        let place = Checklist.box(in: line.content)
      else { return nil }
      splices.append(Splice(place..<place + 1, with: String(utf8: new.utf8.dropFirst(box).prefix(1))))
    }
    return splices.isEmpty ? nil : splices
  }

  /// Unlike `setting(name:)`, this also fills a heading that is empty.
  func heading(replacedBy name: String) throws(Problem) -> MarkdownFile {
    if let heading { return try applying([heading.renaming(to: name)]) }
    let isTextRightBelow = source.line(from: closingFence.next)?.isBlank == false
    return try addingHeading(isTextRightBelow ? name + "\n" : name)
  }

  func addingHeading(_ name: String) throws(Problem) -> MarkdownFile {
    try applying([Splice(at: headEnd, insert: "\n\n# " + name)])
  }

  private var head: SourceText.Line { heading?.last ?? closingFence }

  private var headEnd: Int { head.range.upperBound }

  /// From the start of the description's first line to its last character.
  private var descriptionRange: Range<Int> {
    let text = source.bytes[head.next..<(commentsHeading?.range.lowerBound ?? source.end)].trimmed
    return (text.isEmpty ? text.endIndex : source.startOfLine(at: text.startIndex))..<text.endIndex
  }

  static func isFence(_ line: SourceText.Line) -> Bool {
    line.content.starts(with: "---".utf8) && line.content.trimmed.count == 3
  }
}
