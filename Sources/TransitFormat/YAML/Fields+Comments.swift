extension Fields {
  /// Every YAML comment, with the key of the entry that it is in or above; nil for one below the last.
  var comments: [(text: String, key: String?)] {
    var found: [(text: String, key: String?)] = []
    var offset = range.lowerBound
    func collect(upTo end: Int, for key: String?) {
      for line in source.text(offset..<max(offset, end)).lines {
        if let text = line.cut(at: "#")?.after { found.append((("#" + text).trimmed, key)) }
      }
      offset = max(offset, end)
    }
    for entry in entries {
      for scalar in [entry.keyRange] + scalarRanges(in: entry.value) {
        collect(upTo: scalar.lowerBound, for: entry.key)
        offset = max(offset, scalar.upperBound)
      }
      if flowStart == nil { collect(upTo: source.startOfLine(after: offset), for: entry.key) }
    }
    collect(upTo: range.upperBound, for: nil)
    return found
  }

  /// The splice that puts a comment on a line of its own above a key, or last if there is no such key.
  func splice(addingComment text: String, above key: String?) -> SourceText.Splice {
    let entry = flowStart == nil ? entries.first { $0.key == key } : nil
    let offset = entry.map { source.startOfLine(at: $0.keyRange.lowerBound) } ?? range.upperBound
    return SourceText.Splice(at: offset, insert: text + "\n")
  }

  /// The places where a `#` is text.
  private func scalarRanges(in node: YAMLNode) -> [Range<Int>] {
    switch node.content {
    case .scalar: [node.range]
    case .sequence(let items, _): items.flatMap(scalarRanges)
    case .mapping(let entries, let isFlow):
      entries.flatMap { [$0.keyRange] + scalarRanges(in: (isFlow ? $0 : $0.keepingHash(in: source)).value) }
    }
  }
}
