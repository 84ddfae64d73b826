// These work on bytes or scalars, because Swift takes CR LF, or a space and a combining mark, for one character.

extension UInt8 {
  @inlinable package var isBlank: Bool { self == 0x20 || (0x09...0x0D).contains(self) }
  @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
  @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  @inlinable package var lowercased: UInt8 { self | (self &- 0x41 < 26 ? 0x20 : 0) }
}

extension BidirectionalCollection<UInt8> {
  /// Without ASCII blank space at either end.
  @inlinable package var trimmed: SubSequence {
    guard let last = lastIndex(where: { !$0.isBlank }) else { return self[startIndex..<startIndex] }
    return self[...last].drop(while: \.isBlank)
  }
}

extension String {
  @inlinable package init(utf8 bytes: some Collection<UInt8>) {
    self.init(decoding: bytes, as: UTF8.self)
  }

  /// The text without ASCII blank space at either end.
  package var trimmed: String {
    utf8.first?.isBlank == true || utf8.last?.isBlank == true ? withBytes { String(utf8: $0.trimmed) } : self
  }

  /// Like `trimmed`, and without the no-break and other spaces that typing and pasting leave.
  package var withoutSpaceAround: String {
    guard
      utf8.first ?? 0 >= 0x80 || utf8.last ?? 0 >= 0x80 || utf8.first?.isBlank == true
        || utf8.last?.isBlank == true
    else { return self }
    let scalars = unicodeScalars.drop(while: \.properties.isWhitespace)
    return scalars.lastIndex { !$0.properties.isWhitespace }.map { String(scalars[...$0]) } ?? ""
  }

  package var isBlank: Bool { utf8.first?.isLetter != true && allSatisfy(\.isWhitespace) }

  /// The form in which names and search words are compared.
  package var folded: String {
    // Going through upper case makes ß equal ss, and ς equal σ.
    guard isASCII else { return uppercased().lowercased() }
    return withBytes { bytes in
      String(unsafeUninitializedCapacity: bytes.count) { folded in
        // Through bare pointers, the compiler does many bytes at a time.
        guard let source = bytes.baseAddress, let target = folded.baseAddress else { return 0 }
        for index in 0..<bytes.count {
          target[index] = source.load(fromByteOffset: index, as: UInt8.self).lowercased
        }
        return bytes.count
      }
    }
  }

  /// The lines between line feeds, empty ones included.
  package var lines: [String] {
    utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map { String(utf8: $0) }
  }

  package var words: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }

  /// The items of `a, b`, without empty ones.
  package var commaSeparated: [String] {
    split(separator: ",").map { String($0).withoutSpaceAround }.filter { !$0.isEmpty }
  }

  /// Like `commaSeparated`, where `\,` is a comma within an item.
  package var typedItems: [String] {
    replacing("\\,", with: "\0").commaSeparated.map { $0.replacing("\0", with: ",") }
  }

  /// Byte for byte, where `==` would accept another way to compose an accent.
  package func isIdentical(to other: String) -> Bool { utf8.elementsEqual(other.utf8) }

  /// The parts before and after the first `separator`.
  package func cut(at separator: Unicode.Scalar) -> (before: String, after: String)? {
    guard let index = unicodeScalars.firstIndex(of: separator) else { return nil }
    return (String(unicodeScalars[..<index]), String(unicodeScalars[index...].dropFirst()))
  }

  /// One line of at most `limit` characters, without control characters.
  package func excerpt(_ limit: Int) -> String {
    // Most texts are one tidy line already, and completion asks for thousands.
    if isPlainASCII, !holds("  "), utf8.first != 0x20, utf8.last != 0x20 {
      return utf8.count <= limit ? self : String(utf8: utf8.prefix(limit - 1).trimmed) + "…"
    }
    let scalars = unicodeScalars.prefix(limit * 16).map { $0.isControl ? " " : $0 }
    let line = String(UnicodeScalarView(scalars)).words.joined(separator: " ")
    return line.count <= limit ? line : String(line.prefix(limit - 1)).trimmed + "…"
  }

  /// A user's value as a message shows it.
  package var quoted: String { "'\(excerpt(80))'" }

  /// A user's value as it must be typed in a shell.
  package var shellWord: String {
    let isPlain = utf8.allSatisfy { $0.isLetter || $0.isDigit || $0 >= 0x80 || "-_./:@=".utf8.contains($0) }
    if isPlain, !isEmpty { return self }
    return "'" + unicodeScalars.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
  }
}

extension Unicode.Scalar {
  /// Whether it could command a terminal, break a line, or reorder the text around it.
  @inlinable package var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }
}

extension Int {
  /// Reads up to 18 decimal digits, and nothing else.
  package init?(digits: some Collection<UInt8>) {
    guard (1...18).contains(digits.count), digits.allSatisfy(\.isDigit) else { return nil }
    self = digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
  }

  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix)
    return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
  }

  /// `1 task`, `2 tasks`.
  package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}

extension [String] {
  /// A few values in quotes, and a count of the rest.
  package var listedBriefly: String {
    (count <= 4 ? map(\.quoted) : prefix(3).map(\.quoted) + ["\(count - 3) more"]).listed("and")
  }

  /// `a, b or c`.
  package func listed(_ conjunction: String) -> String {
    guard count > 1, let last else { return first ?? "" }
    return dropLast().joined(separator: ", ") + " \(conjunction) \(last)"
  }
}
