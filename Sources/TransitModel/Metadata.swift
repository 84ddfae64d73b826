/// Text by key, kept in the order in which it was set. Order does not count for equality.
package struct Metadata: Equatable, Sendable {
  /// Starts the keys of all that an import found no other place for.
  package static let importPrefix = "import."
  /// What an imported task was called where it came from.
  package static let importedID = "import.id"

  /// A digest of an imported task as its source had it, by which an update tells who has changed what.
  package static let importedBase = "import.base"
  /// The values of these mean nothing to a person.
  package static let hiddenKeyStarts = [importedBase, IssueLink.baseKeyStart]

  package private(set) var keys: [String] = []
  private var values: [String: String] = [:]

  package init() {}

  package var isEmpty: Bool { keys.isEmpty }

  package var entries: [(key: String, value: String)] {
    keys.compactMap { key in values[key].map { (key, $0) } }
  }

  package var shownEntries: [(key: String, value: String)] {
    entries.filter { entry in !Self.hiddenKeyStarts.contains(where: entry.key.hasPrefix) }
  }

  package subscript(key: String) -> String? {
    get { values[key] }
    set {
      if let newValue {
        if values.updateValue(newValue, forKey: key) == nil { keys.append(key) }
      } else if values.removeValue(forKey: key) != nil {
        keys.removeAll { $0 == key }
      }
    }
  }

  /// The keys that were set, changed or removed since `old`.
  package func changedKeys(since old: Metadata) -> [String] {
    (old.keys + keys).uniqued().filter { key in
      guard let before = old[key], let after = self[key] else { return true }
      return !before.isIdentical(to: after)
    }
  }

  package static func == (left: Metadata, right: Metadata) -> Bool { left.values == right.values }
}
