import TransitModel

/// One line of styled text. Whatever goes in is made printable, so users' text is safe by construction.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
  private struct Span: Equatable {
    let text: String
    let style: Style
  }

  private var spans: [Span]

  package init(_ text: String, _ style: Style = .plain) {
    spans = text.isEmpty ? [] : [Span(text: text.printable, style: style)]
  }

  package init(stringLiteral text: String) { self.init(text, .plain) }

  package init(repeating character: Character, _ count: Int, _ style: Style = .plain) {
    self.init(String(repeating: character, count: max(0, count)), style)
  }

  package var cells: Int { spans.reduce(0) { $0 + $1.text.cells } }

  package static func + (left: Line, right: Line) -> Line {
    var line = left
    line += right
    return line
  }

  package static func += (left: inout Line, right: Line) { left.spans += right.spans }

  package func padded(to width: Int) -> Line { self + Line(repeating: " ", width - cells) }

  /// Cut to at most `width` cells, with an ellipsis if something is missing.
  package func truncated(to width: Int) -> Line {
    guard cells > width else { return self }
    var (result, room) = (Line(""), width - 1)
    for span in spans where room >= 0 {
      let kept = String(span.text[...].fitting(room))
      let isCut = kept.utf8.count < span.text.utf8.count
      result += Line(isCut ? kept + "…" : kept, span.style)
      room = isCut ? -1 : room - kept.cells
    }
    return result
  }

  /// The text to print, without spaces at its end.
  package func rendered(_ support: ColorSupport) -> String {
    var text = ""
    for span in spans {
      let escape = span.style.escape(for: support)
      text += escape.isEmpty ? span.text : escape + span.text + "\u{1B}[0m"
    }
    while text.utf8.last == UInt8(ascii: " ") { text.unicodeScalars.removeLast() }
    return text
  }
}

extension [Line] {
  /// Text of any number of lines, wrapped to `width` if there is one. Continued lines keep their indent.
  package init(text: String, _ style: Style = .plain, width: Int?) {
    self = text.lines.flatMap { raw -> [Line] in
      let scalars = raw.unicodeScalars.dropLast(raw.unicodeScalars.last == "\r" ? 1 : 0)
      let line = scalars.map { $0 == "\t" ? "    " : String($0) }.joined().printable
      guard let width, line.cells > width else { return [Line(line, style)] }
      let indent = Swift.min(line.prefix { $0 == " " }.count, width / 2)
      return String(line.dropFirst(indent)).wrapped(to: width - indent).map {
        Line(repeating: " ", indent) + Line($0, style)
      }
    }
  }

  package func joined(by separator: Line) -> Line {
    dropFirst().reduce(into: first ?? "") { $0 += separator + $1 }
  }

  package func prefixed(by prefix: Line) -> [Line] { map { prefix + $0 } }
}
