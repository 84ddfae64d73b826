extension String {
  /// A path as a URL spells it.
  package var percentEncoded: String {
    utf8.map { byte in
      byte.isLetter || byte.isDigit || "-._~/".utf8.contains(byte)
        ? String(utf8: [byte]) : "%" + Int(byte).padded(to: 2, radix: 16).uppercased()
    }.joined()
  }

  /// A `%` without two hex digits stays as it is.
  package var percentDecoded: String {
    let pieces = utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    let decoded = pieces.dropFirst().flatMap { piece -> [UInt8] in
      let digits = String(utf8: piece.prefix(2))
      guard digits.count == 2, digits.allSatisfy(\.isHexDigit), let byte = UInt8(digits, radix: 16) else {
        return [UInt8(ascii: "%")] + piece
      }
      return [byte] + piece.dropFirst(2)
    }
    return String(utf8: Array(pieces[0]) + decoded)
  }
}
