import TransitBase
import TransitModel

extension Fields {
  /// A nested mapping of text.
  func metadata(_ key: Key) throws(Problem) -> Metadata {
    guard let node = self[key] else { return Metadata() }
    guard let entries = nestedEntries(of: node) else {
      throw Problem(
        line: line(of: key), "'\(key.rawValue)' does not hold keys and values.",
        remedy: "Put indented 'key: value' lines below it.")
    }
    var metadata = Metadata()
    for entry in entries {
      guard let text = entry.value.text else {
        throw Problem(
          line: source.lineNumber(at: entry.range.lowerBound),
          "The metadata value of \(entry.key.quoted) is not text.",
          remedy: "Put it in quotes, or use dotted keys such as 'git.branch'.")
      }
      metadata[entry.key] = text
    }
    return metadata
  }

  /// The splices that change single entries of a nested mapping, or nil if there is no such mapping.
  func splices(changing key: Key, from old: Metadata, to new: Metadata) -> [SourceText.Splice]? {
    guard let node = self[key], let entries = nestedEntries(of: node) else { return nil }
    var editor = MappingEditor(
      entries, isFlow: node.isFlow, emptyOffset: node.range.upperBound - 1, in: source)
    let positions = Dictionary(zip(entries.map(\.key), entries.indices)) { first, _ in first }
    for name in new.changedKeys(since: old) {
      if let index = positions[name] {
        editor.set(index, to: new[name].map(YAMLValue.text))
      } else if let value = new[name] {
        editor.add(name, .text(value), after: entries.indices.last)
      }
    }
    return editor.splices
  }

  /// Whether removing the key's whole value would take a YAML comment with it.
  func mayHoldComment(_ key: Key) -> Bool {
    guard let entry = entries.first(where: { Key(loosely: $0.key) == key }),
      let nested = nestedEntries(of: entry.value)
    else {
      return false
    }
    let ends = [entry.keyRange.upperBound] + nested.map(\.range.upperBound)
    return zip(ends, nested).contains { end, next in
      source.bytes[end..<max(end, next.range.lowerBound)].contains(.hash)
    }
  }

  private func nestedEntries(of node: YAMLNode) -> [YAMLEntry]? {
    node.isFlow ? node.entries : node.entries?.map { $0.keepingHash(in: source) }
  }
}
