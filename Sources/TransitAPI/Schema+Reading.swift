import TransitBase
import TransitJSON
import TransitModel

extension Schema {
  /// An input as it was evidently meant, and checked. Some clients send a number, a list or an object as text.
  package func read(_ input: JSON) throws(TransitError) -> JSON {
    let value = try decodingTexts(in: input, at: "")
    try check(value)
    return value
  }

  private func decodingTexts(in value: JSON, at key: String) throws(TransitError) -> JSON {
    switch (self, value) {
    case (.orNull(let inner), _):
      return try inner.decodingTexts(in: value, at: key)
    case (.taskNumber, .string(let text)):
      return TaskNumber(text.withoutSpaceAround).map { .integer($0.value) } ?? value
    case (.list, .string(let text)), (.oneOrMany, .string(let text)):
      return try Self.list(in: text, at: key) ?? value
    case (.byKey, .string(let text)):
      return Self.parsed(text).flatMap { $0.members == nil ? nil : $0 } ?? value
    case (.object, .string(let text)):
      guard let object = Self.parsed(text), object.members != nil else { return value }
      return try decodingTexts(in: object, at: key)
    case (.object(let fields), .object(let members)):
      return .object(
        try members.map { name, member throws(TransitError) in
          (name, try fields.first { $0.name == name }?.schema.decodingTexts(in: member, at: name) ?? member)
        })
    default:
      return value
    }
  }

  /// Nil for a text that is one item, as `[draft]` is.
  private static func list(in text: String, at key: String) throws(TransitError) -> JSON? {
    guard text.trimmed.hasPrefix("[") else { return nil }
    if let list = parsed(text) { return list }
    guard let first = text.trimmed.dropFirst().first(where: { !$0.isWhitespace }),
      "\"'".contains(first) || (text.contains(",") && text.trimmed.hasSuffix("]"))
    else { return nil }
    throw TransitError(
      .invalidInput, "\(key.quoted) is \(text.quoted), which looks like a list but is not JSON.",
      remedy: #"Send an array, such as ["one", "two"]."#)
  }

  /// What is no JSON is left as text, for the check to judge.
  private static func parsed(_ text: String) -> JSON? {
    Result { try JSON(parsing: Array(text.utf8)) }.success
  }
}
