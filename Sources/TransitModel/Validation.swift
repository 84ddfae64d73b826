import TransitBase

/// Checks on text that people give, each returning the text as it will be stored.
package enum Valid {
  /// A task's, a project's or an author's name.
  package static func name(_ text: String, of owner: String) throws(TransitError) -> String {
    try line(text, called: "\(owner)'s name", limit: Limits.nameCharacters)
  }

  package static func metadataKey(_ text: String) throws(TransitError) -> String {
    try line(text, called: "metadata key", limit: Limits.metadataKeyCharacters)
  }

  package static func required(_ text: String, called noun: String) throws(TransitError) -> String {
    guard !text.isBlank else {
      throw TransitError(.invalidInput, "The \(noun) is empty.", remedy: "Give it some text.")
    }
    return text.trimmed
  }

  package static func line(_ text: String, called noun: String, limit: Int) throws(TransitError) -> String {
    let line = try required(text, called: noun).withoutSpaceAround
    guard line.utf8.count <= limit || line.dropFirst(limit).isEmpty else {
      throw TransitError(
        .invalidInput, "The \(noun) \(line.excerpt(30).quoted) is over the limit of \(limit) characters.",
        remedy: "Shorten it.")
    }
    guard line.isPlainASCII || !line.unicodeScalars.contains(where: breaksLine) else {
      throw TransitError(
        .invalidInput, "The \(noun) \(line.quoted) has a line break.", remedy: "Keep it to one line.")
    }
    return line
  }

  private static func breaksLine(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case 0x0A...0x0D, 0x85, 0x2028, 0x2029: true
    default: false
    }
  }
}
