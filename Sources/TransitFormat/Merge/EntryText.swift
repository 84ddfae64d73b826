/// The exact text of one entry of a YAML mapping or list, cut into the parts that can change separately.
struct EntryText: Equatable {
  /// What pairs it with the same entry in another version: a mapping's key, or a list item's value.
  let key: String
  /// The comment lines and blank lines above it.
  let above: String
  /// Its indentation, and its key or dash.
  let label: String
  /// Empty if the value is a block of entries.
  let value: String
  /// The rest of the line.
  let after: String
  /// The entries of a value that has one on each line.
  let children: [EntryText]

  var text: String { above + label + value + after + children.map(\.text).joined() }

  /// Equal for blocks whose entries can stand side by side: both lists or both mappings, indented alike.
  var blockShape: String? {
    children.first.map { $0.label.prefix { $0 == " " } + ($0.label.trimmed == "-" ? "-" : "") }
  }
}

/// Cuts a block of YAML into `EntryText`s, which joined give its bytes back.
struct EntryTextReader {
  let source: SourceText
  /// Where the text that has not been read yet starts.
  var offset: Int

  mutating func read(_ entry: YAMLEntry, as key: String) -> EntryText {
    let above = take(upTo: source.startOfLine(at: entry.keyRange.lowerBound))
    let label = take(upTo: entry.keyRange.upperBound)
    guard isBlock(entry.value) else {
      return EntryText(
        key: key, above: above, label: label, value: take(upTo: entry.range.upperBound),
        after: takeRestOfLine(), children: [])
    }
    let after = takeRestOfLine()
    let entries = (entry.value.entries ?? []).map { read($0.keepingHash(in: source), as: $0.key) }
    let items = (entry.value.items ?? []).map { read(item: $0) }
    return EntryText(key: key, above: above, label: label, value: "", after: after, children: entries + items)
  }

  private mutating func read(item: YAMLNode) -> EntryText {
    EntryText(
      key: item.text ?? "", above: take(upTo: source.startOfLine(at: item.range.lowerBound)),
      label: take(upTo: item.range.lowerBound), value: take(upTo: item.range.upperBound),
      after: takeRestOfLine(), children: [])
  }

  /// A list counts only if its items are distinct texts, each after its dash: nothing else can pair them.
  private func isBlock(_ node: YAMLNode) -> Bool {
    guard !node.isFlow, node.range.lowerBound >= source.startOfLine(after: offset) else { return false }
    guard let items = node.items else { return node.entries != nil }
    let followDashes = items.allSatisfy { item in
      let start = item.range.lowerBound
      return source.text(source.startOfLine(at: start)..<start).trimmed == "-"
    }
    return followDashes && Set(items.compactMap(\.text)).count == items.count
  }

  private mutating func takeRestOfLine() -> String { take(upTo: source.startOfLine(after: offset)) }

  private mutating func take(upTo end: Int) -> String {
    let range = offset..<max(offset, end)
    offset = range.upperBound
    return source.text(range)
  }
}
