import TransitBase
import TransitJSON
import TransitModel
import TransitViews

/// The tracker's columns, statuses and fields, for the scripts. `Assets/shared/rules.d.ts` has their types.
enum Rules {
  static var module: [UInt8] {
    let rules: JSON = [
      "version": .string(Product.version),
      "columns": .array(Column.allCases.map(json)),
      "statuses": .object(Status.allCases.map { ($0.rawValue, json(for: $0)) }),
      "openingColumns": .array(Column.openingOrder.map { .integer($0.rawValue) }),
      "newTask": ["status": .string(Status.idea.rawValue), "type": .string(TaskType.standard.rawValue)],
      "restoredStatus": JSON(TaskEdit.restore.status?.rawValue),
      "types": .array(TaskType.names.map(JSON.string)),
      "lanes": .array(BoardLane.Grouping.names.map(JSON.string)),
      "ranges": .array(DateRange.Relative.names.map(JSON.string)),
      "attachmentLimit": [
        "bytes": .integer(Limits.attachmentBytes), "spelled": .string(Limits.spelled(Limits.attachmentBytes)),
      ],
      "hiddenKeyStarts": .array(Metadata.hiddenKeyStarts.map(JSON.string)),
      "fields": .array(Plan.Field.allCases.map(json)),
    ]
    return Array("export const RULES = ".utf8) + rules.encoded() + ";\n".utf8
  }

  private static func json(for column: Column) -> JSON {
    [
      "name": .string(column.name), "shortName": .string(column.shortName),
      "status": .string(column.plainStatus.rawValue),
    ]
  }

  private static func json(for status: Status) -> JSON {
    [
      "column": .integer(status.column.rawValue), "isHandoff": .bool(status.isHandoff),
      "isTerminal": .bool(status.isTerminal),
    ]
  }

  private static func json(for field: Plan.Field) -> JSON {
    let descriptor = field.descriptor
    let suggestions = if case .word(let words) = field.kind { words.names } else { field.usualValues }
    let days: [JSON] = DayChoice.offered(for: field).map {
      ["key": .string(String($0.key)), "text": .string($0.text), "typed": .string($0.typed)]
    }
    return [
      "key": .string(descriptor.jsonKey), "name": .string(field.key), "title": .string(descriptor.title),
      "kind": .string(name(of: field.kind)), "suggestions": .array(suggestions.map(JSON.string)),
      "days": .array(days), "takesSomeday": .bool(descriptor.takesSomeday),
      "namesPerson": .bool(descriptor.namesPerson),
    ]
  }

  private static func name(of kind: FieldKind) -> String {
    switch kind {
    case .word: "word"
    case .day: "day"
    case .line: "line"
    case .period: "period"
    case .tags: "tags"
    case .task: "task"
    case .tasks: "tasks"
    }
  }
}
