import CSystem

/// A way to store text as bytes, by the name that iconv knows it by.
package struct Charset: Equatable, Sendable {
  package static let utf8 = Charset(name: "UTF-8")
  package static let utf16LittleEndian = Charset(name: "UTF-16LE")
  package static let utf16BigEndian = Charset(name: "UTF-16BE")
  package static let windows1252 = Charset(name: "WINDOWS-1252")

  package let name: String

  /// Converts text from this charset to another, as far as the first byte that is not valid.
  package func convert(_ bytes: [UInt8], to target: Charset) -> (bytes: [UInt8], isComplete: Bool) {
    var isComplete = false
    // No character takes more than four bytes in any of these.
    let converted = [UInt8](unsafeUninitializedCapacity: bytes.count * 4 + 4) { buffer, count in
      count = buffer.count
      isComplete = transit_convert(name, bytes, bytes.count, target.name, buffer.baseAddress, &count)
    }
    return (converted, isComplete)
  }
}

extension Charset {
  package init(typed name: String) throws(TransitError) {
    self.init(name: name.trimmed)
    // After a slash come iconv's options, one of which drops what it cannot read. No name at all means the locale's.
    guard !name.isBlank, !name.contains("/"), Self.utf8.convert(Array("a".utf8), to: self).isComplete else {
      throw TransitError(
        .invalidInput, "Unknown encoding \(name.quoted).",
        remedy: "Use a name such as windows-1251 or shift_jis. See them all: iconv -l")
    }
  }
}
