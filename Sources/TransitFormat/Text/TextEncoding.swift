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
    var text: [UInt8] = []
    let isValid: Bool
    switch self {
    case .utf8, .utf8WithMark:
      if stored.isASCII || String(validating: stored, as: UTF8.self) != nil {
        (text, isValid) = (stored, true)
      } else {
        isValid = !transcode(stored.makeIterator(), from: UTF8.self, to: UTF8.self, stoppingOnError: true) {
          text.append($0)
        }
      }
    case .utf16LittleEndian, .utf16BigEndian:
      let units = stride(from: 1, to: stored.count, by: 2).map {
        ordered(UInt16(stored[$0 - 1]) << 8 | UInt16(stored[$0]))
      }
      let failed = transcode(units.makeIterator(), from: UTF16.self, to: UTF8.self, stoppingOnError: true) {
        text.append($0)
      }
      isValid = !failed && stored.count.isMultiple(of: 2)
    }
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
    switch self {
    case .utf8, .utf8WithMark: mark + text
    case .utf16LittleEndian, .utf16BigEndian:
      mark + String(utf8: text).utf16.map(ordered).flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
    }
  }

  private func ordered(_ unit: UInt16) -> UInt16 { self == .utf16LittleEndian ? unit.byteSwapped : unit }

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
