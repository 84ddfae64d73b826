/// Says what each column or key means: as the user mapped it, else as its format has it, else by its usual name.
struct Columns {
  struct Meaning {
    /// Nil for a column that goes into metadata.
    var role: Role?
    /// Of a record's fields that have one role, the lowest counts.
    let rank: Int

    static let none = Meaning(role: nil, rank: .max)
  }

  static let mappedRank = 0
  /// That of a value which a format works out.
  static let derivedRank = 1
  private static let formatRank = 2
  private static let usualRank = 100

  private let dialect: Dialect
  private var byName: [String: Meaning] = [:]

  init(of format: ImportFormat, mapped: [ImportRequest.ColumnMapping]) {
    dialect = format.dialect
    for role in Role.targets + Role.hints { add(role.usualNames, as: role, from: Self.usualRank) }
    for (role, titles) in dialect.columns { add(titles, as: role, from: Self.formatRank) }
    for title in dialect.plainColumns { byName[title.plainName] = Meaning.none }
    for (title, role) in mapped { byName[title.plainName] = Meaning(role: role, rank: Self.mappedRank) }
  }

  func meaning(of key: String) -> Meaning {
    byName[key.plainName] ?? Meaning(role: dialect.roleOfOtherColumn(key), rank: Self.formatRank)
  }

  private mutating func add(_ titles: [String], as role: Role, from firstRank: Int) {
    for (rank, title) in zip(firstRank..., titles) {
      byName[title.plainName] = Meaning(role: role, rank: rank)
    }
  }
}
