import TransitModel

/// The shape that a part of an operation's input must have.
package indirect enum Schema: Sendable {
  case text
  case integer
  case flag
  /// Text, or a list of texts.
  case texts
  /// A task, or a list of tasks, each by its number or its UUID.
  case tasks
  /// An object of any keys whose values are text, or null where that removes the key.
  case textByKey(allowsNull: Bool)
  case object([Field])

  package struct Field: Sendable {
    package let name: String
    package let schema: Schema
    package let isRequired: Bool

    init(_ name: String, _ schema: Schema = .text, isRequired: Bool = false) {
      (self.name, self.schema, self.isRequired) = (name, schema, isRequired)
    }
  }

  /// Refuses an unknown key, a missing one or a wrong type. Null stands for an optional key left out.
  func check(_ value: JSON, at path: String = "") throws(TransitError) {
    switch (self, value) {
    case (.text, .string), (.texts, .string), (.flag, .bool):
      return
    case (.integer, _) where value.integer != nil:
      return
    case (.tasks, _) where value.elements.allSatisfy { $0.integer != nil || $0.string != nil }:
      return
    case (.texts, .array(let items)):
      for item in items { try Schema.text.check(item, at: path + "[]") }
    case (.textByKey(let allowsNull), .object(let members)):
      for (key, member) in members where !(allowsNull && member.isNull) {
        try Schema.text.check(member, at: Self.join(path, key))
      }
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
          remedy: Suggestion.hint(for: key, among: names) + "Expected \(names.listed("or")).")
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
    case .text: "a string"
    case .integer: "an integer"
    case .flag: "true or false"
    case .texts: "a string or an array of strings"
    case .tasks: "an array of task numbers or UUIDs"
    case .textByKey: "an object whose values are strings"
    case .object: "an object"
    }
  }
}
