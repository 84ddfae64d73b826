import TransitBase

/// How a file's text is stored, remembered so that it is written back the same way.
enum TextEncoding: CaseIterable {
  case utf8WithMark, utf16LittleEndian, utf16BigEndian, utf8

  init(of file: [UInt8]) {
    self = Self.allCases.first { file.starts(with: $0.mark) } ?? .utf8
  }

  /// The file's text as UTF-8, without its byte order mark.
  func decode(_ file: [UInt8]) throws(Problem) -> [UInt8] {
    let stored = mark.isEmpty ? file : Array(file.dropFirst(mark.count))
    let (text, isValid) = charset == .utf8 ? Self.validStart(of: stored) : charset.convert(stored, to: .utf8)
    // UTF-32, and UTF-16 without a mark, are valid bytes that begin with zeros.
    guard isValid, !text.prefix(4).contains(0) else {
      throw Problem(
        line: isValid ? 1 : 1 + text.count { $0 == .lineFeed },
        "The text is not UTF-8, nor UTF-16 with a byte order mark.",
        remedy: "Save the file as UTF-8.")
    }
    return text
  }

  func encode(_ text: [UInt8]) -> [UInt8] {
    mark + (charset == .utf8 ? text : Charset.utf8.convert(text, to: charset).bytes)
  }

  /// UTF-8 needs only a check. iconv's would let through values beyond Unicode.
  private static func validStart(of bytes: [UInt8]) -> (bytes: [UInt8], isComplete: Bool) {
    if bytes.isASCII || String(validating: bytes, as: UTF8.self) != nil { return (bytes, true) }
    let repaired = String(utf8: bytes).utf8
    return (zip(bytes, repaired).prefix { $0 == $1 }.map(\.0), false)
  }

  private var charset: Charset {
    switch self {
    case .utf8, .utf8WithMark: .utf8
    case .utf16LittleEndian: .utf16LittleEndian
    case .utf16BigEndian: .utf16BigEndian
    }
  }

  private var mark: [UInt8] {
    switch self {
    case .utf8: []
    case .utf8WithMark: [0xEF, 0xBB, 0xBF]
    case .utf16LittleEndian: [0xFF, 0xFE]
    case .utf16BigEndian: [0xFE, 0xFF]
    }
  }
}

extension UInt8 {
  static let lineFeed: UInt8 = 0x0A
  static let carriageReturn: UInt8 = 0x0D
  static let space: UInt8 = 0x20
  static let hash = UInt8(ascii: "#")
  static let backslash = UInt8(ascii: "\\")
}

extension ArraySlice<UInt8> {
  /// The bytes of the space beyond ASCII, such as a no-break space, that it starts with; 0 if there is none.
  var wideSpaceLength: Int {
    guard first ?? 0 >= 0x80, let scalar = String(utf8: prefix(4)).unicodeScalars.first,
      scalar.properties.generalCategory == .spaceSeparator
    else { return 0 }
    return scalar.utf8.count
  }
}
