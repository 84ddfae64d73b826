import Testing
import TransitTerminal

@Suite struct TerminalTextTests {
  @Test(arguments: [
    ("abc", 3), ("日本語", 6), ("한글", 4), ("e\u{301}", 1), ("🔗", 2), ("❤️", 2), ("👍🏽", 2), ("👩‍👩‍👧", 2), ("🇳🇿", 2),
    ("ｱ", 1),
  ])
  func width(text: String, cells: Int) {
    #expect(text.cells == cells)
  }

  @Test func controlCharactersBecomeVisible() {
    #expect(Line("a\u{1B}[31m\u{9B}\u{202E}\n").rendered(.trueColor) == "a␛[31m\u{FFFD}\u{FFFD}␊")
  }

  @Test func truncationNeverSplitsAWideCharacter() {
    #expect(Line("日本語です").truncated(to: 6).rendered(.none) == "日本…")
    #expect((Line("ab") + Line("cdef")).truncated(to: 3).rendered(.none) == "ab…")
  }

  @Test func wrappingPrefersSpaces() {
    #expect("one two three".wrapped(to: 7) == ["one two", "three"])
    #expect("abcdefgh".wrapped(to: 3) == ["abc", "def", "gh"])
    #expect("日本語".wrapped(to: 1) == ["日", "本", "語"])
  }
}
