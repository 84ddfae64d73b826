import TransitBase

/// The UUIDs that a record's task may have. They are the same at every import, and in every clone.
struct RecordUUIDs {
  /// It survives a new name, but another source's record may have it too. Nil without an ID, and for an ID's repeats.
  let loose: UUID?
  /// No other record can have it.
  let exact: UUID
  /// Those that it had when less of it could be read: not its creation time, or not its project.
  let former: [UUID]

  var all: [UUID] { former + (loose.map { [$0] } ?? []) + [exact] }
  var fingerprint: String { String(exact.description.suffix(12)) }

  fileprivate static func seed(format: ImportFormat, scope: String?, id: String?, key: String) -> String {
    [format.family.rawValue, scope ?? "", id ?? "", key].joined(separator: "\n")
  }

  /// The key of a record that has a creation time. A spreadsheet may drop the seconds.
  static func key(forCreation time: Timestamp) -> String { String(time.seconds / 60) }

  /// - Parameter scope: What tells this source from others of its format, where the records do not.
  /// - Parameter hasPast: False for an empty tracker, which spares working out the former ones.
  static func of(_ translations: [Translation], format: ImportFormat, scope: String?, hasPast: Bool)
    -> [RecordUUIDs]
  {
    var occurrences: [String: Int] = [:]
    return translations.map { translation in
      func seed(key: String) -> String {
        Self.seed(format: format, scope: scope, id: translation.oldID, key: key)
      }
      func exactSeed(key: String, project: String?) -> String {
        [seed(key: key), translation.task.name, project ?? ""].joined(separator: "\n")
      }
      func counted(_ seed: String) -> (uuid: UUID, isFirst: Bool) {
        let occurrence = occurrences[seed, default: 0]
        occurrences[seed] = occurrence + 1
        return (.derived(from: "\(seed)\n\(occurrence)"), occurrence == 0)
      }
      if let own = translation.record.identity?.uuid {
        let (repeated, isFirst) = counted(own.description)
        return RecordUUIDs(loose: nil, exact: isFirst ? own : repeated, former: [])
      }
      let current = exactSeed(key: translation.stableKey, project: translation.projectName)
      let (exact, isFirst) = counted(current)
      guard translation.oldID != nil else { return RecordUUIDs(loose: nil, exact: exact, former: []) }
      let keys = hasPast ? [translation.stableKey, translation.task.name].uniqued() : []
      // The usual names for a project's column have always been known.
      let projects = [translation.projectName] + (format == format.family ? [] : [nil])
      let formerSeeds = keys.flatMap { key in projects.map { exactSeed(key: key, project: $0) } }.uniqued()
      return RecordUUIDs(
        loose: isFirst ? .derived(from: seed(key: translation.stableKey)) : nil, exact: exact,
        former: keys.dropFirst().map { .derived(from: seed(key: $0)) }
          + formerSeeds.filter { $0 != current }.map { counted($0).uuid })
    }
  }
}

extension UUID {
  /// Those that `import github` gives an issue: with its creation time, and from an export that lacks it.
  package static func ofImportedIssue(number: Int, created: Timestamp, title: String) -> [UUID] {
    [RecordUUIDs.key(forCreation: created), title].map { key in
      .derived(from: RecordUUIDs.seed(format: .github, scope: nil, id: String(number), key: key))
    }
  }
}
