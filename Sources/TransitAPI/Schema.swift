import TransitBase
import TransitJSON

/// The shape of a part of an operation's input or output.
package indirect enum Schema: Sendable {
  case text
  /// One of these words. Other spellings pass, for the operation to take or refuse.
  case word([String])
  case integer
  case flag
  /// An integer, which may be given as `"42"` or `"T-42"` too.
  case taskNumber
  /// A task's number or UUID.
  case task
  case list(Schema)
  case oneOrMany(Schema)
  case orNull(Schema)
  /// An object of any keys.
  case byKey(Schema)
  case object([Field])

  package struct Field: Sendable {
    package let name: String
    package let schema: Schema
    package let isRequired: Bool

    package init(_ name: String, _ schema: Schema = .text, isRequired: Bool = false) {
      self.name = name
      self.schema = schema
      self.isRequired = isRequired
    }
  }

  /// Refuses an unknown key, a missing one or a wrong type. Null stands for an optional key left out.
  package func check(_ value: JSON, at path: String = "") throws(TransitError) {
    switch (self, value) {
    case (.text, .string), (.word, .string), (.task, .string), (.flag, .bool), (.orNull, .null):
      return
    case (.integer, _) where value.integer != nil, (.task, _) where value.integer != nil,
      (.taskNumber, _) where value.integer != nil:
      return
    case (.list(let item), .array(let items)), (.oneOrMany(let item), .array(let items)):
      for value in items { try item.check(value, at: path + "[]") }
    case (.orNull(let inner), _), (.oneOrMany(let inner), _):
      try inner.check(value, at: path)
    case (.byKey(let inner), .object(let members)):
      for (key, member) in members { try inner.check(member, at: Self.join(path, key)) }
    case (.object(let fields), .object(let members)):
      try Self.check(members, against: fields, at: path)
    default:
      throw TransitError(
        .invalidInput,
        "\(path.isEmpty ? "The input" : path.quoted) is \(String(utf8: value.encoded()).excerpt(60)).",
        remedy: "Expected \(expectation).")
    }
  }

  private static func check(_ members: [(key: String, value: JSON)], against fields: [Field], at path: String)
    throws(TransitError)
  {
    for (key, value) in members {
      guard let field = fields.first(where: { $0.name == key }) else {
        let names = fields.map(\.name)
        throw TransitError(
          .invalidInput, "Unknown key \(join(path, key).quoted).",
          remedy: "\(Suggestion.hint(for: key, among: names))Expected \(names.listed("or")).")
      }
      if field.isRequired || !value.isNull { try field.schema.check(value, at: join(path, key)) }
    }
    if let missing = fields.first(where: { field in
      field.isRequired && !members.contains { $0.key == field.name }
    }) {
      throw TransitError(
        .invalidInput, "\(join(path, missing.name).quoted) is missing.",
        remedy: "Expected \(missing.schema.expectation).")
    }
  }

  private static func join(_ path: String, _ key: String) -> String { path.isEmpty ? key : path + "." + key }

  private var expectation: String {
    switch self {
    case .text, .word: "a string"
    case .integer: "an integer"
    case .taskNumber: "an integer, or a text such as T-42"
    case .flag: "true or false"
    case .task: "a task's number or UUID"
    case .list: "an array"
    case .oneOrMany(let inner), .orNull(let inner): inner.expectation
    case .byKey: "an object whose values are strings"
    case .object: "an object"
    }
  }
}
