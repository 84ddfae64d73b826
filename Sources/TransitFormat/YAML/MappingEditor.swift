/// Works out the smallest splices that set, add and remove a mapping's entries.
struct MappingEditor {
  typealias Splice = SourceText.Splice

  let source: SourceText
  let entries: [YAMLEntry]
  let isFlow: Bool
  /// Where the first entry goes if there is none.
  let emptyOffset: Int

  private var removed: Set<Int> = []
  private var additions: [(key: String, value: YAMLValue, after: Int?)] = []
  private var replacements: [Splice] = []

  init(_ entries: [YAMLEntry], isFlow: Bool, emptyOffset: Int, in source: SourceText) {
    self.entries = entries
    self.isFlow = isFlow
    self.emptyOffset = emptyOffset
    self.source = source
  }

  mutating func set(_ index: Int, to value: YAMLValue?) {
    guard let value else {
      removed.insert(index)
      return
    }
    let entry = entries[index]
    let colon = source.bytes[entry.keyRange.upperBound...].drop { $0.isBlank }
    let hasColon = colon.first == UInt8(ascii: ":")
    let afterColon = hasColon ? colon.startIndex + 1 : entry.keyRange.upperBound
    let spelled = (hasColon ? "" : ":") + value.afterColon(indent: indent, inFlow: isFlow)
    if entry.value.range.isEmpty {
      // A block of lines goes below any comment on the key's line.
      let lineEnd = source.line(from: afterColon)?.range.upperBound ?? afterColon
      replacements.append(Splice(at: spelled.hasPrefix("\n") ? lineEnd : afterColon, insert: spelled))
    } else if entry.value.isFlow || (entry.value.quoting != nil && !spelled.hasPrefix("\n")) {
      replacements.append(
        Splice(entry.value.range, with: value.inline(like: entry.value.quoting ?? .plain, inFlow: isFlow)))
    } else {
      replacements.append(Splice(afterColon..<entry.range.upperBound, with: spelled))
    }
  }

  /// Adds an entry after the one at an index, or first.
  mutating func add(_ key: String, _ value: YAMLValue, after index: Int?) {
    additions.append((key, value, index))
  }

  var splices: [Splice] { replacements + (isFlow ? flowSplices : blockSplices) }

  private var indent: String {
    guard let start = entries.first?.keyRange.lowerBound else { return "" }
    return String(utf8: source.bytes[source.startOfLine(at: start)...].prefix { $0 == .space })
  }

  private var blockSplices: [Splice] {
    let indent = indent
    let top = entries.first.map { source.startOfLine(at: $0.range.lowerBound) } ?? emptyOffset
    let insertions = additions.map { key, value, after in
      Splice(
        at: after.map { source.startOfLine(after: entries[$0].range.upperBound) } ?? top,
        insert: indent + value.entry(key: key, indent: indent, inFlow: false) + "\n")
    }
    return insertions + removed.map { entries[$0].range }.map(blockRemoval)
  }

  private func blockRemoval(of entry: Range<Int>) -> Splice {
    let rest = source.line(from: entry.upperBound)
    if let comment = rest?.content.trimmed, comment.first == .hash {
      return Splice(entry.lowerBound..<comment.startIndex)
    }
    return Splice(source.startOfLine(at: entry.lowerBound)..<(rest?.next ?? source.end))
  }

  private var flowSplices: [Splice] {
    let kept = entries.indices.filter { !removed.contains($0) }
    let added = additions.map { $0.value.entry(key: $0.key, indent: "", inFlow: true) }
    guard let lastKept = kept.last else {
      let all =
        (entries.first?.range.lowerBound ?? emptyOffset)..<(entries.last?.range.upperBound ?? emptyOffset)
      return [Splice(all, with: added.joined(separator: ", "))]
    }
    // An entry takes the comma after it along, or the one before it if nothing kept follows.
    let removals = removed.map { index in
      index < lastKept
        ? Splice(entries[index].range.lowerBound..<entries[index + 1].range.lowerBound)
        : Splice(entries[index - 1].range.upperBound..<entries[index].range.upperBound)
    }
    let insertions = zip(additions, added).map { addition, text in
      let anchor = kept.last { $0 <= addition.after ?? -1 } ?? lastKept
      return Splice(at: entries[anchor].range.upperBound, insert: ", " + text)
    }
    return insertions + removals
  }
}
