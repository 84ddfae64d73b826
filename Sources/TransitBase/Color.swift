package struct Color: Hashable, Sendable, BitwiseCopyable, CustomStringConvertible {
  /// Mid tones, readable on light and dark backgrounds, in the order that new projects get them.
  package static let palette: [(name: String, color: Color)] = [
    ("blue", Color(0x3B_82F6)), ("orange", Color(0xF9_7316)), ("green", Color(0x22_A55B)),
    ("purple", Color(0xA8_55F7)), ("pink", Color(0xEC_4899)), ("teal", Color(0x14_B8A6)),
    ("yellow", Color(0xCA_9A04)), ("red", Color(0xEF_4444)), ("indigo", Color(0x63_66F1)),
    ("brown", Color(0xA1_6F45)), ("gray", gray),
  ]
  package static let gray = Color(0x8B_8F98)

  package let red: UInt8
  package let green: UInt8
  package let blue: UInt8

  private init(_ rgb: Int) {
    red = UInt8(rgb >> 16)
    green = UInt8(rgb >> 8 & 0xFF)
    blue = UInt8(rgb & 0xFF)
  }

  /// Reads a palette name, or three or six hex digits with an optional `#`.
  package init(spelled text: String) throws(TransitError) {
    let word = text.trimmed.folded
    if let named = Self.palette.first(where: { $0.name == (word == "grey" ? "gray" : word) }) {
      self = named.color
      return
    }
    let digits = word.dropFirst(word.hasPrefix("#") ? 1 : 0)
    let full = digits.count == 3 ? String(digits.flatMap { [$0, $0] }) : String(digits)
    guard full.count == 6, full.allSatisfy(\.isHexDigit), let rgb = Int(full, radix: 16) else {
      let names = Self.palette.map(\.name)
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a colour.",
        remedy: "\(Suggestion.hint(for: text, among: names))Use #RRGGBB, \(names.listed("or")).")
    }
    self.init(rgb)
  }

  /// The first palette colour that is free; after those, scattered mid tones.
  package static func unused(besides taken: Set<Color>) -> Color {
    if let free = palette.first(where: { !taken.contains($0.color) }) { return free.color }
    let scattered = (1...).lazy.map { Color(($0 &* 0x9E_3779 & 0x7F_7F7F) + 0x50_5050) }
    return scattered.first { !taken.contains($0) } ?? gray
  }

  package var description: String {
    "#" + [red, green, blue].map { Int($0).padded(to: 2, radix: 16) }.joined().uppercased()
  }
}
