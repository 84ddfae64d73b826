import TransitAPI
import TransitBase
import TransitJSON

/// The keys that a caller wants of each task in a list.
struct RowFields {
  private let keys: [String]

  /// Nil where the caller has not chosen.
  init?(_ argument: JSON?, of row: Schema) throws {
    keys = argument?.elements.compactMap(\.string).flatMap(\.commaSeparated) ?? []
    guard !keys.isEmpty, case .object(let fields) = row else { return nil }
    let known = fields.map(\.name)
    guard let unknown = keys.first(where: { !known.contains($0) }) else { return }
    throw TransitError(
      .invalidInput, "A row has no key \(unknown.quoted).",
      remedy: "\(Suggestion.hint(for: unknown, among: known))Use \(known.listed("or")).")
  }

  /// A result in which each row under `tasks` has only those keys.
  func applied(to value: JSON) -> JSON {
    if case .array(let items) = value { return .array(items.map(applied)) }
    guard let members = value.members else { return value }
    return .object(members.map { ($0, $0 == "tasks" ? .array($1.elements.map(row)) : applied(to: $1)) })
  }

  func row(_ task: JSON) -> JSON { .object((task.members ?? []).filter { keys.contains($0.key) }) }
}

extension Schema {
  /// That of the rows under `tasks`, at any depth.
  var row: Schema? {
    switch self {
    case .list(let item): return item.row
    case .object(let fields):
      if case .list(let row) = fields.first(where: { $0.name == "tasks" })?.schema { return row }
      return fields.lazy.compactMap(\.schema.row).first
    default: return nil
    }
  }

  /// The same, where a row under `tasks` need not have any key.
  var withOptionalRowKeys: Schema {
    switch self {
    case .list(let item): .list(item.withOptionalRowKeys)
    case .object(let fields):
      .object(
        fields.map { field in
          guard field.name == "tasks", case .list(.object(let keys)) = field.schema else {
            return Field(field.name, field.schema.withOptionalRowKeys, isRequired: field.isRequired)
          }
          return Field(field.name, .list(.object(keys.map { Field($0.name, $0.schema) })), isRequired: true)
        })
    default: self
    }
  }
}
