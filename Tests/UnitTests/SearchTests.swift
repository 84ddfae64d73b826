import TestSupport
import Testing
import TransitModel

@Suite struct SearchTests {
  @Test(arguments: [
    ("Café", "CAFE\u{301}", true), ("Cafe\u{301}", "café", true), ("Straße", "STRASSE", true),
    ("ガイド", "カ\u{3099}イ", true),
    ("日本語", "本", true), ("one two", "TWO one", true), ("one two", "one three", false),
    ("Café", "cafè", false),
  ])
  func wordsMatchInAnyCaseAndComposition(name: String, words: String, matches: Bool) {
    var candidate = task(1)
    candidate.name = name
    #expect(TaskPredicate.search(words).holds(for: candidate) == matches)
  }

  @Test func conditionsOnSummariesAndOnTextCombineAtAnyDepth() {
    var tasks = (1...4).map { task($0) }
    tasks[0].type = .bug
    tasks[0].description = "It crashes."
    tasks[1].type = .bug
    tasks[3].type = .chore
    tasks[2].metadata["ci"] = "red"
    tasks[3].metadata["ci"] = "green"
    let predicate = TaskPredicate.any([
      .all([.type([.bug]), .not(.search("CRASH"))]), .content(.metadata(key: "ci", value: "red")),
    ])
    #expect(tasks.filter { predicate.holds(for: $0) }.map(\.handle) == ["T-2", "T-3"])
  }

  @Test func blockwiseScansAgreeWithPlainOnesAtEveryLength() {
    var random = Seeded(1)
    for length in 0..<80 {
      for _ in 0..<20 {
        let text = (0..<length).map { _ in random.oneIn(60) ? 0xC3 : UInt8(random.number(0..<5)) }
        let part = (0...random.number(0..<4)).map { _ in UInt8(random.number(0..<5)) }
        let start = random.number(0..<length + 1)
        #expect(text.withUnsafeBytes { $0.holds(part) } == (text.firstRange(of: part) != nil))
        #expect(
          text.withUnsafeBytes { $0.offset(of: 0xC3, from: start) } == text[start...].firstIndex(of: 0xC3))
        #expect(text.isASCII == !text.contains(0xC3))
      }
    }
  }
}
