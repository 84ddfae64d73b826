import TransitBase
import TransitJSON
import TransitModel

// Reading single values. Each notes what it had to repair, and keeps the original.
extension Translation {
  mutating func word<Word: RawRepresentable<String>>(
    for role: Role, _ read: (String) -> Word?, otherwise fallback: Word?
  ) -> Word? {
    guard let (key, value) = record.take(role) else { return nil }
    let text = value.nameText
    let word = read(text)
    if word?.rawValue.plainName != text.plainName {
      record.keep(.string(text), as: key)
    }
    if word == nil {
      record.repairs.append(
        "The \(role.noun) \(text.quoted) is unknown to Transit, so it is \(fallback?.rawValue ?? "not set").")
    }
    return word
  }

  mutating func time(for role: Role) -> Timestamp? {
    guard let (key, value) = record.take(role) else { return nil }
    let time = time(value)
    if time == nil { keepUnreadable(value, key: key) }
    return time
  }

  func time(_ value: JSON) -> Timestamp? {
    ForeignDate(value.plainText).iso(rules.dateOrder).flatMap {
      Timestamp($0, in: rules.dialect.writesUTC && $0.count > 10 ? .utc : rules.zone)
    }
  }

  mutating func keepUnreadable(_ value: JSON, key: String) {
    record.keep(value, as: key)
    record.repairs.append(
      "Its \(key.excerpt(40)) \(value.plainText.quoted) is not a date, and was kept as metadata.")
  }

  /// The text as one line of a name's length; nil if it is blank.
  mutating func line(_ text: String, key: String) -> String? {
    if let valid = Result(catching: { try Valid.name(text, of: key) }).success { return valid }
    let shortened = text.excerpt(200)
    if shortened.isEmpty { return nil }
    record.keep(.string(text), as: key)
    record.repairs.append(
      "Its \(key.excerpt(40)) was shortened to one line, and the full text was kept as metadata.")
    return shortened
  }
}
