/// An enum of words, which people may spell in any case and with any separator.
@usableFromInline
package protocol Keyword: CaseIterable, RawRepresentable<String>, Hashable, Sendable {
  /// What one is called in a message.
  static var noun: String { get }
  static var refusalCode: TransitError.Code { get }
  /// Other words for some. They count only when whole.
  static var synonyms: [String: Self] { get }
}

extension Keyword {
  package static var refusalCode: TransitError.Code { .invalidInput }

  package static var synonyms: [String: Self] { [:] }
  package static var names: [String] { allCases.map(\.rawValue) }

  /// The whole word, as a file or a program gives it.
  @inlinable package init(spelled text: String) throws(TransitError) {
    guard let match = Self(loosely: text) else { throw Self.unknown(text) }
    self = match
  }

  /// The whole word or a unique start of it, as a person types it.
  package init(abbreviated text: String) throws(TransitError) {
    let start = text.keywordLetters
    let matches = Self.allCases.filter {
      !start.isEmpty && $0.rawValue.keywordLetters.starts(with: start)
    }
    guard let match = Self(loosely: text) ?? (matches.count == 1 ? matches.first : nil) else {
      if matches.isEmpty { throw Self.unknown(text) }
      throw TransitError(
        Self.refusalCode, "\(text.quoted) matches more than one \(Self.noun).",
        remedy: "Use \(matches.map(\.rawValue).listed("or")).")
    }
    self = match
  }

  @inlinable package init?(loosely text: String) {
    guard let match = Self(rawValue: text) ?? Self.respelling(text) else { return nil }
    self = match
  }

  @usableFromInline static func respelling(_ text: String) -> Self? {
    let wanted = text.keywordLetters
    return allCases.first { $0.rawValue.keywordLetters == wanted } ?? synonyms[String(utf8: wanted)]
  }

  /// Its place in the declared order, from 0.
  @inlinable package var position: Int { Self.allCases.prefix { $0 != self }.count }

  @usableFromInline static func unknown(_ text: String) -> TransitError {
    TransitError(
      refusalCode, "Unknown \(noun) \(text.quoted).",
      remedy: "\(Suggestion.hint(for: text, among: names))Use \(names.listed("or")).")
  }
}

extension String {
  /// The form in which keywords are compared: in lower case, without spaces, hyphens and underscores.
  package var keywordLetters: [UInt8] {
    (isASCII ? self : filter { !$0.isWhitespace }).utf8.filter {
      !$0.isBlank && $0 != UInt8(ascii: "-") && $0 != UInt8(ascii: "_")
    }.map(\.lowercased)
  }
}
