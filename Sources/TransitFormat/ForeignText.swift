import TransitBase

/// Other programs' files, which an import reads as far as it can.
package enum ForeignText {
  package indirect enum Value {
    case text(String)
    case list([Value])
    case mapping([(key: String, value: Value)])
    case nothing
  }

  /// A file of any size as UTF-8, without a byte order mark.
  package static func utf8(of file: [UInt8]) throws(Problem) -> [UInt8] {
    try TextEncoding(of: file).decode(file)
  }

  /// Front matter and what follows it; nil for a file that has none.
  package static func markdown(_ file: [UInt8]) throws(Problem) -> (
    fields: [(key: String, value: Value)], mended: [String], body: String
  )? {
    let source = try SourceText(file: file)
    guard let opening = MarkdownFile<TaskKey>.openingFence(in: source),
      let closing = MarkdownFile<TaskKey>.closingFence(after: opening, in: source)
    else { return nil }
    let (fields, mended) = yaml(source.text(opening.next..<closing.range.lowerBound))
    return (fields, mended, source.text(closing.next..<source.end))
  }

  /// Reads each top-level entry on its own, so that one that is invalid YAML spoils no other and can be taken as typed.
  package static func yaml(_ text: String) -> (fields: [(key: String, value: Value)], mended: [String]) {
    let entries = text.lines.reduce(into: [[String]]()) { entries, line in
      if entries.isEmpty || (line.first?.isLetter == true && line.contains(":")) { entries.append([]) }
      entries[entries.count - 1].append(line)
    }
    var fields = [(key: String, value: Value)]()
    var mended = [String]()
    for lines in entries {
      let source = SourceText(lines.joined(separator: "\n") + "\n")
      if case .success(let node) = Result(catching: { try YAMLReader.read(0..<source.end, in: source) }),
        node == nil || node?.entries != nil
      {
        fields += node?.entries?.map { ($0.key, value(of: $0.keepingHash(in: source).value)) } ?? []
      } else {
        let (key, rest) = lines[0].cut(at: ":") ?? ("front matter", lines[0])
        fields.append(
          (key, asTyped(rest.trimmed, below: lines.dropFirst().map(\.trimmed).filter { !$0.isEmpty })))
        mended.append(key)
      }
    }
    return (fields, mended)
  }

  private static func value(of node: YAMLNode) -> Value {
    switch node.content {
    case .scalar(let text, _): node.isNull ? .nothing : .text(text)
    case .sequence(let items, _): .list(items.map(value))
    case .mapping(let entries, _): .mapping(entries.map { ($0.key, value(of: $0.value)) })
    }
  }

  private static func asTyped(_ first: String, below lines: [String]) -> Value {
    if first.isEmpty, lines.allSatisfy({ $0.hasPrefix("- ") }) {
      return .list(lines.map { .text(String($0.dropFirst(2))) })
    }
    let whole = ([first] + lines).joined(separator: " ").trimmed
    guard whole.hasPrefix("["), whole.hasSuffix("]") else { return .text(whole) }
    return .list(String(whole.dropFirst().dropLast()).commaSeparated.map(Value.text))
  }
}
