/// A random source that gives the same values for the same seed (SplitMix64).
package struct Seeded: RandomNumberGenerator {
  private var state: UInt64

  package init(_ seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  package mutating func number(_ range: Range<Int>) -> Int { .random(in: range, using: &self) }

  package mutating func oneIn(_ count: Int) -> Bool { number(0..<count) == 0 }

  package mutating func pick<Item>(_ items: [Item]) -> Item { items[number(items.indices)] }

  /// Text made of pieces that mean something to YAML, Markdown, git or a terminal.
  package mutating func awkwardText(multiline: Bool) -> String {
    (0...number(0..<9)).map { _ in pick(multiline && oneIn(3) ? Self.breaks : Self.pieces) }.joined()
  }

  private static let breaks = [
    "\n", "\n", "\n", "\n\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{0C}", "\n  ", "\n\t",
  ]

  private static let pieces = [
    "word", "Word", " ", "  ", "\t", "---", "...", "# ", "#", " #12", "## Comments", "## comments ",
    "\\## Comments", "\\", "> ",
    ">", "**Sam** · 2026-12-02T11:00:00Z", "**", " (agent)", "<<<<<<< ours", "=======", ">>>>>>> theirs",
    "===", "```", "~~~", ": ",
    ":", "- ", "? ", "'", "\"", "&a", "*a", "!tag", "|", "%", "@", "`", "{", "}", "[", "]", ",", "no", "null",
    "~", "007", "1.10",
    "0x1F", "2026-01-01", "日本語", "é", "e\u{301}", "\u{301}", "👩‍👩‍👧", "\u{1B}[31m", "\0", "\u{7F}", "\u{9B}",
    "\u{A0}", "\u{FEFF}",
    "\u{FFFF}", "\u{202E}",
  ]
}
