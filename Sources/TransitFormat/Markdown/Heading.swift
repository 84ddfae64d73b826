/// The first-level heading that opens a body: `# Name`, or an underlined name.
struct Heading {
  let text: Range<Int>
  /// Its only line, or the underline.
  let last: SourceText.Line
  private let first: SourceText.Line

  init?(opening body: Range<Int>, in source: SourceText, underlines: String) {
    guard let line = source.lines(in: body).first(where: { !$0.isBlank }) else { return nil }
    let content = line.content.trimmed
    first = line
    let afterSign = content.dropFirst()
    if content.first == .hash, afterSign.first?.isBlank != false || afterSign.wideSpaceLength > 0 {
      text = afterSign.dropFirst(afterSign.wideSpaceLength).trimmed.indices
      last = line
    } else if let below = source.line(from: line.next), !below.isBlank,
      underlines.utf8.contains(where: { sign in below.content.trimmed.allSatisfy { $0 == sign } })
    {
      text = content.indices
      last = below
    } else {
      return nil
    }
  }

  func renaming(to name: String) -> SourceText.Splice {
    // Above an underline, a name that starts with a sign could be read as something else.
    let keepsStyle = first.range == last.range ? !text.isEmpty : name.first?.isLetter == true
    return keepsStyle
      ? .init(text, with: name) : .init(first.range.lowerBound..<last.range.upperBound, with: "# " + name)
  }
}
