import TransitJSON

extension Schema {
  /// As JSON Schema, and as short as that allows: a model reads every byte.
  package var jsonSchema: JSON {
    let type: JSON = types.count == 1 ? .string(types[0]) : .array(types.map(JSON.string))
    return JSON.object([("type", type)]).adding(constraints)
  }

  /// For a model's API, several of which reject a choice of types and `additionalProperties`. It describes the one
  /// spelling that can say everything, and `check` takes the others still.
  package var plainJSONSchema: JSON { narrowed.jsonSchema.removingAdditionalProperties }

  private var narrowed: Schema {
    switch self {
    case .text, .word, .integer, .taskNumber, .flag, .byKey: self
    case .task: .text
    case .list(let item), .oneOrMany(let item): .list(item.narrowed)
    // An empty text clears it, and an enum may not hold one.
    case .orNull(.word): .text
    case .orNull(let inner): inner.narrowed
    case .object(let fields):
      .object(fields.map { Field($0.name, $0.schema.narrowed, isRequired: $0.isRequired) })
    }
  }

  private var types: [String] {
    switch self {
    case .text, .word: ["string"]
    case .integer, .taskNumber: ["integer"]
    case .flag: ["boolean"]
    case .task: ["integer", "string"]
    case .list: ["array"]
    case .oneOrMany(let inner): inner.types + ["array"]
    case .orNull(let inner): inner.types + ["null"]
    case .byKey, .object: ["object"]
    }
  }

  private var constraints: JSON {
    switch self {
    case .text, .integer, .taskNumber, .flag, .task: return [:]
    case .word(let words): return ["enum": .array(words.map(JSON.string))]
    case .orNull(.word(let words)): return ["enum": .array(words.map(JSON.string) + [.null])]
    case .orNull(let inner): return inner.constraints
    case .list(let item), .oneOrMany(let item): return ["items": item.jsonSchema]
    case .byKey(let value): return ["additionalProperties": value.jsonSchema]
    case .object(let fields):
      let required = fields.filter(\.isRequired).map { JSON.string($0.name) }
      let properties: JSON = ["properties": .object(fields.map { ($0.name, $0.schema.jsonSchema) })]
      return properties.adding(required.isEmpty ? [:] : ["required": .array(required)])
    }
  }
}

extension JSON {
  fileprivate var removingAdditionalProperties: JSON {
    removing("additionalProperties").members.map { .object($0.map { ($0, $1.removingAdditionalProperties) }) }
      ?? self
  }
}
