import CYAML
import TransitBase

/// Builds nodes from libyaml's events, turning its marks into byte offsets in the file.
struct YAMLReader {
  private struct Event {
    let type: yaml_event_type_t
    let range: Range<Int>
    var text = ""
    var quoting = YAMLNode.Quoting.plain
    var isFlow = false
  }

  private let parser: UnsafeMutablePointer<yaml_parser_t>
  private let source: SourceText
  private let range: Range<Int>
  /// libyaml counts characters. This is where each one starts, or nil if each is one byte.
  private let characterStarts: [Int]?

  /// The one document in a range of the source, or nil if it holds only comments.
  static func read(_ range: Range<Int>, in source: SourceText) throws(Problem) -> YAMLNode? {
    guard range.count <= Limits.frontMatterBytes else {
      throw Problem(
        "The front matter is over the limit of \(Limits.spelled(Limits.frontMatterBytes)).",
        remedy: "Keep long text in the description or a comment.")
    }
    let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    let input = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: range.count + 1)
    defer {
      yaml_parser_delete(parser)
      parser.deallocate()
      input.deallocate()
    }
    let isASCII = source.bytes[range].withUnsafeBytes { $0.isASCII }
    let count = input.initialize(
      fromContentsOf: isASCII ? source.bytes[range] : withPlainSpacesAfterKeys(source.bytes[range]))
    guard yaml_parser_initialize(parser) == 1 else { throw Problem("Out of memory.", remedy: "Try again.") }
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
    yaml_parser_set_input_string(parser, input.baseAddress, count)
    let starts = isASCII ? nil : range.filter { source.bytes[$0] & 0xC0 != 0x80 }
    return try YAMLReader(parser: parser, source: source, range: range, characterStarts: starts).document()
  }

  /// To YAML a no-break space after a colon is no space. One character stands for one, so libyaml's marks still hold.
  private static func withPlainSpacesAfterKeys(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    let lines = text.split(separator: .lineFeed, omittingEmptySubsequences: false).map { line in
      let key = line.prefix { $0.isLetter || $0 == UInt8(ascii: "_") }
      let rest = line.dropFirst(key.count + 1)
      guard !key.isEmpty, line.dropFirst(key.count).first == UInt8(ascii: ":"), rest.wideSpaceLength > 0
      else { return line }
      return line.prefix(key.count + 1) + [.space] + rest.dropFirst(rest.wideSpaceLength)
    }
    return ArraySlice(lines.joined(separator: [.lineFeed]))
  }

  private func document() throws(Problem) -> YAMLNode? {
    _ = try next()
    guard try next().type == YAML_DOCUMENT_START_EVENT else { return nil }
    let root = try node(startingWith: next(), depth: 1)
    _ = try next()
    let last = try next()
    guard last.type == YAML_STREAM_END_EVENT else {
      throw problem(at: last.range, "A second YAML document starts here.", remedy: "Remove the extra '---'.")
    }
    return root
  }

  private func node(startingWith event: Event, depth: Int) throws(Problem) -> YAMLNode {
    if event.type == YAML_SCALAR_EVENT {
      // A block scalar's span runs on over the blank lines after it.
      let end = event.quoting == .block ? source.bytes[event.range].trimmed.endIndex : event.range.upperBound
      return YAMLNode(content: .scalar(event.text, event.quoting), range: event.range.lowerBound..<end)
    }
    guard event.type != YAML_ALIAS_EVENT else {
      throw problem(
        at: event.range, "YAML aliases are not allowed.", remedy: "Write the value out, or put it in quotes.")
    }
    guard depth <= Limits.nesting else {
      throw problem(
        at: event.range, "Values are nested beyond the limit of \(Limits.nesting).",
        remedy: "Use fewer levels.")
    }
    var children: [YAMLNode] = []
    children.reserveCapacity(depth == 1 ? 24 : 0)
    var last = try next()
    while last.type != YAML_MAPPING_END_EVENT, last.type != YAML_SEQUENCE_END_EVENT {
      children.append(try node(startingWith: last, depth: depth + 1))
      last = try next()
    }
    let end = (event.isFlow ? last.range : children.last?.range ?? event.range).upperBound
    let content: YAMLNode.Content =
      event.type == YAML_MAPPING_START_EVENT
      ? .mapping(try entries(pairing: children), isFlow: event.isFlow)
      : .sequence(children, isFlow: event.isFlow)
    return YAMLNode(content: content, range: event.range.lowerBound..<max(event.range.lowerBound, end))
  }

  private func entries(pairing nodes: [YAMLNode]) throws(Problem) -> [YAMLEntry] {
    var entries: [YAMLEntry] = []
    entries.reserveCapacity(nodes.count / 2)
    var seen: Set<String> = []
    for index in stride(from: 1, to: nodes.count, by: 2) {
      let keyNode = nodes[index - 1]
      let key = keyNode.text ?? source.text(keyNode.range)
      // Hashing pays only where there are many keys.
      guard nodes.count > 32 ? seen.insert(key).inserted : !entries.contains(where: { $0.key == key }) else {
        throw .repeatedKey(key, line: source.lineNumber(at: keyNode.range.lowerBound))
      }
      entries.append(YAMLEntry(key: key, keyRange: keyNode.range, value: nodes[index]))
    }
    return entries
  }

  private func next() throws(Problem) -> Event {
    var raw = yaml_event_t()
    guard yaml_parser_parse(parser, &raw) == 1 else { throw syntaxProblem() }
    defer { yaml_event_delete(&raw) }
    let start = offset(of: raw.start_mark)
    var event = Event(type: raw.type, range: start..<max(start, offset(of: raw.end_mark)))
    switch raw.type {
    case YAML_SCALAR_EVENT:
      event.text = String(
        utf8: UnsafeBufferPointer(start: raw.data.scalar.value, count: raw.data.scalar.length))
      event.quoting = Self.quoting(of: raw.data.scalar.style)
    case YAML_MAPPING_START_EVENT: event.isFlow = raw.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
    case YAML_SEQUENCE_START_EVENT: event.isFlow = raw.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
    default: break
    }
    return event
  }

  private static func quoting(of style: yaml_scalar_style_t) -> YAMLNode.Quoting {
    switch style {
    case YAML_SINGLE_QUOTED_SCALAR_STYLE: .single
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE: .double
    case YAML_LITERAL_SCALAR_STYLE, YAML_FOLDED_SCALAR_STYLE: .block
    default: .plain
    }
  }

  private func offset(of mark: yaml_mark_t) -> Int {
    guard let characterStarts else { return min(range.lowerBound + mark.index, range.upperBound) }
    return mark.index < characterStarts.count ? characterStarts[mark.index] : range.upperBound
  }

  private func syntaxProblem() -> Problem {
    let state = parser.pointee
    let context = state.context.map { String(cString: $0) } ?? ""
    // An unclosed quote or bracket, or a missing colon, is only noticed further down.
    let startsEarlier = ["quoted", "flow", "simple key"].contains { context.contains($0) }
    let place =
      state.error == YAML_READER_ERROR
      ? range.lowerBound + state.problem_offset
      : offset(of: startsEarlier ? state.context_mark : state.problem_mark)
    return problem(
      at: place..<place,
      "This is not valid YAML: \(state.problem.map { String(cString: $0) } ?? "unreadable").",
      remedy:
        "Write each line as 'key: value', indent with spaces, and put a value with punctuation in quotes.")
  }

  private func problem(at place: Range<Int>, _ cause: String, remedy: Message) -> Problem {
    Problem(line: source.lineNumber(at: place.lowerBound), cause, remedy: remedy)
  }
}

extension Problem {
  static func repeatedKey(_ key: String, line: Int) -> Problem {
    Problem(line: line, "The key \(key.quoted) is given twice.", remedy: "Keep one of the two.")
  }
}
