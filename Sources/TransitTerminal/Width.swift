import TransitModel
import TransitSystem

extension Character {
  /// The cells that it fills in a terminal.
  package var cells: Int {
    if isASCII { return 1 }
    // Joined, toned and emoji-styled sequences are drawn as one wide picture.
    let isPicture =
      unicodeScalars.first?.properties.isEmoji == true
      && unicodeScalars.dropFirst().contains {
        $0 == "\u{200D}" || $0 == "\u{FE0F}" || $0.properties.isEmojiModifier
      }
    return isPicture ? 2 : unicodeScalars.reduce(0) { $0 + $1.cells }
  }
}

extension Unicode.Scalar {
  fileprivate var cells: Int {
    // The C library's tables are the terminal's too, but may be older than the newest emoji.
    terminalCells(of: self) ?? (properties.isEmojiPresentation ? 2 : properties.isGraphemeExtend ? 0 : 1)
  }
}

extension String {
  package var cells: Int {
    utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.cells }
  }

  /// The text with every control character made visible, so that it cannot command the terminal.
  package var printable: String {
    guard !utf8.allSatisfy({ (0x20..<0x7F).contains($0) }), unicodeScalars.contains(where: \.isControl) else {
      return self
    }
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      if scalar == "\t" { return " " }
      guard scalar.isControl else { return scalar }
      return (scalar.value < 0x20 ? Unicode.Scalar(0x2400 + scalar.value) : nil) ?? "\u{FFFD}"
    }
    return String(UnicodeScalarView(scalars))
  }

  /// Lines of at most `limit` cells, broken at spaces where there are any.
  package func wrapped(to limit: Int) -> [String] {
    var lines: [String] = []
    var rest = self[...]
    repeat {
      var line = rest.fitting(limit)
      if line.isEmpty { line = rest.prefix(1) }
      if line.endIndex < rest.endIndex, rest[line.endIndex] != " ", let end = line.lastBreak {
        line = line[..<end]
      }
      rest = rest[line.endIndex...].drop { $0 == " " }
      while line.last == " " { line.removeLast() }
      lines.append(String(line))
    } while !rest.isEmpty
    return lines
  }
}

extension Substring {
  /// The longest start that fits in `limit` cells.
  func fitting(_ limit: Int) -> Substring {
    var used = 0
    return prefix {
      used += $0.cells
      return used <= limit
    }
  }

  /// Just after the last space or wide character that follows some text; failing that, a hyphen or slash.
  fileprivate var lastBreak: Index? {
    let text = drop { " -/".contains($0) }
    return (text.lastIndex { $0 == " " || $0.cells == 2 } ?? text.lastIndex { "-/".contains($0) }).map(
      index(after:))
  }
}
