/// A value to write, spelled so that any YAML reader gets it back as it was.
enum YAMLValue {
  /// Free text, quoted wherever it could be misread.
  case text(String)
  /// A date, UUID, keyword or flag of our own making, which needs no quotes.
  case token(String)
  case list([String])
  case mapping([(key: String, value: String)])

  /// What follows the key's colon, for a key that stands at `indent`.
  func afterColon(indent: String, inFlow: Bool) -> String {
    guard case .mapping(let pairs) = self, !inFlow else { return " " + inline(like: .plain, inFlow: inFlow) }
    return pairs.map { "\n\(indent)  " + Self.text($0.value).entry(key: $0.key, indent: "", inFlow: false) }
      .joined()
  }

  func entry(key: String, indent: String, inFlow: Bool) -> String {
    Self.text(key).inline(like: .plain, inFlow: inFlow) + ":" + afterColon(indent: indent, inFlow: inFlow)
  }

  /// On one line, in the quotes of the value that it replaces where they can hold it.
  func inline(like quoting: YAMLNode.Quoting, inFlow: Bool) -> String {
    switch self {
    case .mapping(let pairs):
      "{"
        + pairs.map { Self.text($0.value).entry(key: $0.key, indent: "", inFlow: true) }.joined(
          separator: ", ") + "}"
    case .list(let items):
      "[" + items.map { Self.text($0).inline(like: .plain, inFlow: true) }.joined(separator: ", ") + "]"
    case .token(let text) where quoting == .plain || quoting == .block:
      text
    case .text(let text)
    where (quoting == .plain || quoting == .block) && Self.canBePlain(text, inFlow: inFlow):
      text
    case .text(let text), .token(let text):
      quoting == .single && !text.unicodeScalars.contains(where: Self.needsEscape)
        ? "'" + text.unicodeScalars.map { $0 == "'" ? "''" : String($0) }.joined() + "'"
        : "\"" + text.unicodeScalars.map(Self.escaped).joined() + "\""
    }
  }

  private static let reservedWords: Set = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"]

  private static func canBePlain(_ text: String, inFlow: Bool) -> Bool {
    let bytes = Array(text.utf8)
    // Starting with a letter rules out numbers, dates and YAML's own signs.
    guard let first = text.unicodeScalars.first, first.properties.isAlphabetic || first == "/",
      bytes.last != .space, bytes.last != UInt8(ascii: ":"), !reservedWords.contains(text.folded),
      !text.unicodeScalars.contains(where: needsEscape)
    else { return false }
    if inFlow, bytes.contains(where: ",:?[]{}".utf8.contains) { return false }
    return !zip(bytes, bytes.dropFirst()).contains {
      $0 == (UInt8(ascii: ":"), .space) || $0 == (.space, .hash)
    }
  }

  private static func needsEscape(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isControl || [0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
  }

  private static func escaped(_ scalar: Unicode.Scalar) -> String {
    switch scalar {
    case "\"", "\\": "\\" + String(scalar)
    case "\n": "\\n"
    case "\t": "\\t"
    case "\r": "\\r"
    default: needsEscape(scalar) ? "\\u" + Int(scalar.value).padded(to: 4, radix: 16) : String(scalar)
    }
  }
}
