extension JSON {
  /// The value as UTF-8: on one line, or indented for a person. No control character is left raw.
  package func encoded(indented: Bool = false) -> [UInt8] {
    var bytes: [UInt8] = []
    write(to: &bytes, depth: indented ? 0 : nil)
    return bytes
  }

  private func write(to bytes: inout [UInt8], depth: Int?) {
    switch self {
    case .null: bytes += "null".utf8
    case .bool(let flag): bytes += String(flag).utf8
    case .integer(let value): bytes += String(value).utf8
    case .number(let value): bytes += String(value).utf8
    case .string(let text): Self.write(text, to: &bytes)
    case .array(let items):
      Self.write(items, between: ("[", "]"), to: &bytes, depth: depth) { $0.write(to: &$1, depth: $2) }
    case .object(let members):
      Self.write(members, between: ("{", "}"), to: &bytes, depth: depth) { member, bytes, depth in
        Self.write(member.key, to: &bytes)
        bytes += (depth == nil ? ":" : ": ").utf8
        member.value.write(to: &bytes, depth: depth)
      }
    }
  }

  private static func write<Item>(
    _ items: [Item], between brackets: (Unicode.Scalar, Unicode.Scalar), to bytes: inout [UInt8], depth: Int?,
    each writeItem: (Item, inout [UInt8], Int?) -> Void
  ) {
    func breakLine(_ depth: Int?) {
      if let depth, !items.isEmpty { bytes += [0x0A] + repeatElement(0x20, count: depth * 2) }
    }
    bytes.append(UInt8(ascii: brackets.0))
    for (index, item) in items.enumerated() {
      if index > 0 { bytes.append(UInt8(ascii: ",")) }
      breakLine(depth.map { $0 + 1 })
      writeItem(item, &bytes, depth.map { $0 + 1 })
    }
    breakLine(depth)
    bytes.append(UInt8(ascii: brackets.1))
  }

  private static func write(_ text: String, to bytes: inout [UInt8]) {
    bytes.append(UInt8(ascii: "\""))
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": bytes += [UInt8(ascii: "\\"), UInt8(ascii: scalar)]
      case "\n": bytes += #"\n"#.utf8
      case "\t": bytes += #"\t"#.utf8
      case "\r": bytes += #"\r"#.utf8
      case _ where scalar.isControl: bytes += (#"\u"# + Int(scalar.value).padded(to: 4, radix: 16)).utf8
      case _ where scalar.isASCII: bytes.append(UInt8(ascii: scalar))
      default: bytes += scalar.utf8
      }
    }
    bytes.append(UInt8(ascii: "\""))
  }
}
