/// A YAML value and the bytes of the file that spell it. Every scalar is text.
struct YAMLNode: Sendable {
  enum Quoting { case plain, single, double, block }

  enum Content: Sendable {
    case scalar(String, Quoting)
    case sequence([YAMLNode], isFlow: Bool)
    case mapping([YAMLEntry], isFlow: Bool)
  }

  let content: Content
  let range: Range<Int>

  var text: String? {
    if case .scalar(let text, _) = content { text } else { nil }
  }

  var quoting: Quoting? {
    if case .scalar(_, let quoting) = content { quoting } else { nil }
  }

  var entries: [YAMLEntry]? {
    if case .mapping(let entries, _) = content { entries } else { nil }
  }

  var items: [YAMLNode]? {
    if case .sequence(let items, _) = content { items } else { nil }
  }

  var isFlow: Bool {
    switch content {
    case .scalar: false
    case .sequence(_, let isFlow), .mapping(_, let isFlow): isFlow
    }
  }

  /// Whether it says "no value".
  var isNull: Bool {
    guard case .scalar(let text, let quoting) = content else { return false }
    return text.isEmpty || (quoting == .plain && text.utf8.count <= 4 && ["~", "null"].contains(text.folded))
  }
}

struct YAMLEntry: Sendable {
  let key: String
  let keyRange: Range<Int>
  let value: YAMLNode

  var range: Range<Int> { keyRange.lowerBound..<max(keyRange.upperBound, value.range.upperBound) }

  /// Takes `#ff8800` and `PR #12` as the text that was meant, where YAML sees a comment.
  func keepingHash(in source: SourceText) -> YAMLEntry {
    guard case .scalar(let text, .plain) = value.content,
      let rest = source.line(from: value.range.upperBound)?.content.trimmed,
      rest.first == .hash, let next = rest.dropFirst().first, text.isEmpty ? !next.isBlank : next.isDigit
    else { return self }
    // A `#` with space on both sides still starts a comment.
    let comment = rest.indices.dropFirst().first {
      rest[$0] == .hash && rest[$0 - 1].isBlank && rest[($0 + 1)...].first?.isBlank != false
    }
    let end = rest[..<(comment ?? rest.endIndex)].trimmed.endIndex
    let start = text.isEmpty ? rest.startIndex : value.range.upperBound
    let whole = YAMLNode(
      content: .scalar(text + source.text(start..<end), .plain),
      range: (text.isEmpty ? start : value.range.lowerBound)..<end)
    return YAMLEntry(key: key, keyRange: keyRange, value: whole)
  }
}
