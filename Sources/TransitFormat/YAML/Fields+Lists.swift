import TransitBase

extension Fields {
  /// A list of text, or one text with commas between the items.
  func list<Item: Hashable>(_ key: Key, _ convert: (String) throws -> Item) throws(Problem) -> [Item] {
    guard let node = self[key] else { return [] }
    let items = node.items?.filter { !$0.isNull }.map(\.text) ?? node.text?.commaSeparated ?? [nil]
    guard !items.contains(nil) else {
      throw Problem(
        line: line(of: key), "'\(key.rawValue)' is not a plain list.", remedy: "Write it like [one, two].")
    }
    return try converting(key) { try items.compactMap { $0?.withoutSpaceAround }.map(convert).uniqued() }
  }

  /// The splices that remove and add single lines of a list with one item on each; nil for any other value.
  func splices<Item: Hashable & CustomStringConvertible>(
    changing key: Key, to new: [Item], _ convert: (String) throws -> Item
  ) -> [SourceText.Splice]? {
    guard let node = self[key], !node.isFlow, let nodes = node.items, let last = nodes.last, !new.isEmpty
    else { return nil }
    // With an item that cannot be read the counts differ, and the caller writes the whole list.
    let old = nodes.compactMap { node in
      node.text.flatMap { text in Result { try convert(text.withoutSpaceAround) }.success }
    }
    let kept = old.filter(new.contains)
    guard old.count == nodes.count, new.starts(with: kept) else { return nil }
    let removals = zip(nodes, old).filter { !new.contains($1) }.map { node, _ in
      SourceText.Splice(
        source.startOfLine(at: node.range.lowerBound)..<source.startOfLine(after: node.range.upperBound))
    }
    let indent = String(
      utf8: source.bytes[source.startOfLine(at: node.range.lowerBound)...].prefix { $0 == .space })
    let lines = new.dropFirst(kept.count).map {
      indent + "- " + YAMLValue.text($0.description).inline(like: .plain, inFlow: false) + "\n"
    }
    return removals + [
      SourceText.Splice(at: source.startOfLine(after: last.range.upperBound), insert: lines.joined())
    ]
  }
}
