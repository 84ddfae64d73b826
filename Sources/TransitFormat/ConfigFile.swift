import TransitBase

/// A tracker's `config.yml`: what every clone must agree on.
package struct ConfigFile: Sendable {
  /// Where the counter's ref lives.
  package enum Refs: String, Keyword {
    case custom, branches

    package static let noun = "value for refs"
  }

  private enum Key: String, FieldKey {
    case format, refs

    var isFreeText: Bool { false }
  }

  package static let supportedFormat = 1
  package static let initialText = "format: \(supportedFormat)\n"

  package let format: Int
  package let refs: Refs

  package init(bytes: [UInt8]) throws(Problem) {
    let source = try SourceText(file: bytes)
    try ReservedLine.refuseConflictMarkers(in: source)
    let fields = try Fields<Key>(0..<source.end, in: source)
    format = try fields.required(.format, such: "\(Self.supportedFormat)") { text in
      guard let format = Int(digits: text.utf8), format >= 1 else {
        throw TransitError(
          .invalidInput, "\(text.quoted) is not a format version.",
          remedy: "Write 'format: \(Self.supportedFormat)'.")
      }
      return format
    }
    // A newer format may give the other keys values that this program does not know.
    refs =
      format > Self.supportedFormat ? .custom : try fields.optional(.refs, Refs.init(spelled:)) ?? .custom
  }
}
