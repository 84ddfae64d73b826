/// A JSON value. Objects keep the order of their keys.
package enum JSON: Sendable {
  case null
  case bool(Bool)
  case integer(Int)
  case number(Double)
  case string(String)
  case array([JSON])
  case object([(key: String, value: JSON)])

  package init(_ text: String?) { self = text.map(JSON.string) ?? .null }

  package init(_ integer: Int?) { self = integer.map(JSON.integer) ?? .null }

  package subscript(key: String) -> JSON? { members?.first { $0.key == key }?.value }

  package var members: [(key: String, value: JSON)]? {
    if case .object(let members) = self { members } else { nil }
  }

  /// An array's items; any other value counts as a list of one, and null as a list of none.
  package var elements: [JSON] {
    if case .array(let items) = self { items } else { isNull ? [] : [self] }
  }

  package var string: String? {
    if case .string(let text) = self { text } else { nil }
  }

  /// A whole number, however it was spelled: some clients send `42.0`.
  package var integer: Int? {
    switch self {
    case .integer(let value): value
    case .number(let value): Int(exactly: value)
    default: nil
    }
  }

  package var isTrue: Bool {
    if case .bool(true) = self { true } else { false }
  }

  package var isNull: Bool {
    if case .null = self { true } else { false }
  }

  /// This object less some members.
  package func removing(_ keys: String...) -> JSON {
    members.map { .object($0.filter { !keys.contains($0.key) }) } ?? self
  }

  /// This object with another's members after its own.
  package func adding(_ other: JSON) -> JSON { .object((members ?? []) + (other.members ?? [])) }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByStringLiteral {
  package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members) }

  package init(stringLiteral text: String) { self = .string(text) }
}
