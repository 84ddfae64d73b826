import Testing
import TransitBase
import TransitModel

@Suite struct SpanTests {
  @Test(arguments: [("2h", 7200), ("1h30m", 5400), ("1 Day 4h", 100_800), ("2w", 1_209_600), ("45s", 45)])
  func lengthsAreReadWithTheirUnits(text: String, seconds: Int) { #expect(Span(text)?.seconds == seconds) }

  @Test(arguments: ["", "2", "h", "-2h", "1.5h", "2x", "99999999999999999w", "2026-01-01"])
  func anythingElseIsNoLength(text: String) { #expect(Span(text) == nil) }

  @Test(arguments: [
    (0, "0s"), (59, "59s"), (3600, "1h"), (5459, "1h 30m"), (86_460, "1d"), (1_299_600, "15d 1h"),
  ])
  func twoUnitsAtMostAreShown(seconds: Int, text: String) {
    #expect(Span(seconds: seconds).description == text)
  }
}
