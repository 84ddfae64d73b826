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
  /// Latin letters, and the signs that our own views use.
  fileprivate var isOneCell: Bool {
    value < 0x300 || self == "…" || self == "•" || self == "▶" || self == "→"
  }

  fileprivate var cells: Int {
    // The C library's tables are the terminal's too, but may be older than the newest emoji.
    terminalCells(of: self) ?? (properties.isEmojiPresentation ? 2 : properties.isGraphemeExtend ? 0 : 1)
  }
}

extension String {
  package var cells: Int {
    // Finding where characters end is slow, and needless where each scalar is one.
    isASCII
      ? utf8.count
      : unicodeScalars.allSatisfy(\.isOneCell) ? unicodeScalars.count : reduce(0) { $0 + $1.cells }
  }

  /// The text with every control character made visible, so that it cannot command the terminal.
  package var printable: String {
    guard !isPlainASCII, unicodeScalars.contains(where: \.isControl) else {
      return self
    }
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      if scalar == "\t" { return " " }
      guard scalar.isControl else { return scalar }
      return (scalar.value < 0x20 ? Unicode.Scalar(0x2400 + scalar.value) : nil) ?? "\u{FFFD}"
    }
    return String(UnicodeScalarView(scalars))
  }
}
