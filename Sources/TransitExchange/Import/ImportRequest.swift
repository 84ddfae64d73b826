import TransitBase
import TransitModel

/// What to import, and how the user wants it read.
package struct ImportRequest {
  /// A nil role sends the column to metadata.
  typealias ColumnMapping = (title: String, role: Role?)

  package static let metadataTarget = "metadata"

  let format: ImportFormat
  /// `-` for standard input.
  let path: String
  /// The one that takes every task, whatever the records say.
  package var project: String?
  package var dateOrder: DateOrder?
  /// Nil for the one that a byte order mark names, or else UTF-8.
  package var encoding: Charset?
  /// Whether the tasks of an earlier import follow their source.
  package var updates = false
  private(set) var columns: [ColumnMapping] = []
  private(set) var statuses: [(word: String, status: Status)] = []

  package init(_ format: ImportFormat, from path: String) {
    self.format = format
    self.path = path
  }

  /// Takes `COLUMN=FIELD`.
  package mutating func mapColumn(_ pair: String) throws {
    let (title, target) = try Self.sides(of: pair, like: "Résumé=name")
    let role =
      Role.targets.first { $0.noun.plainName == target.plainName }
      ?? Role.targets.first { $0.usualNames.contains(target.plainName) }
    guard role != nil || target.folded == Self.metadataTarget else {
      let names = Role.targets.map(\.noun) + [Self.metadataTarget]
      throw TransitError(
        .invalidInput, "A column cannot be mapped to \(target.quoted).",
        remedy: "\(Suggestion.hint(for: target, among: names))Use \(names.listed("or")).")
    }
    columns.append((title, role))
  }

  /// Takes `WORD=STATUS`.
  package mutating func mapStatus(_ pair: String) throws {
    let (word, target) = try Self.sides(of: pair, like: "En cours=in-progress")
    statuses.append((word, try Status(abbreviated: target)))
  }

  /// Our names have no `=`, and theirs may.
  private static func sides(of pair: String, like example: String) throws -> (theirs: String, ours: String) {
    guard let sign = pair.lastIndex(of: "="), !String(pair[..<sign]).isBlank else {
      throw TransitError(
        .invalidInput, "\(pair.quoted) is not a mapping.",
        remedy: "Write the name in the source, then =, then Transit's name, as in '\(example)'.")
    }
    return (String(pair[..<sign]).trimmed, String(pair[sign...].dropFirst()).trimmed)
  }
}
