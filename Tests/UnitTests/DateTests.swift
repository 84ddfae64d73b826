import Testing
import TransitBase
import TransitModel

@Suite struct DateTests {
  @Test(arguments: [
    ("1970-01-01T00:00:00Z", 0), ("2000-02-29T12:00:00Z", 951_825_600), ("1969-12-31T23:59:59Z", -1),
    ("2026-12-03T16:00:00Z", 1_796_313_600), ("0001-01-01T00:00:00Z", -62_135_596_800),
    ("9999-12-31T23:59:59Z", 253_402_300_799),
  ])
  func instantsMatchUnixTime(text: String, seconds: Int) {
    #expect(Timestamp(text, in: .utc)?.seconds == seconds)
    #expect(Timestamp(seconds: seconds).description == text)
  }

  @Test(arguments: [
    "2026-02-29", "2026-13-01", "03/04/2026", "2026-1-1", "2026-01-01T24:00", "2026-01-01T10",
    "2026-01-01 10:00 PM", "",
  ])
  func impossibleOrUnclearTimesAreRefused(text: String) {
    #expect(Timestamp(text, in: .utc) == nil)
  }

  /// Today is Wednesday, 4 March 2026, at noon.
  @Test(arguments: [
    ("today", "2026-03-04T00:00", "2026-03-04T23:59:59"),
    ("yesterday", "2026-03-03T00:00", "2026-03-03T23:59:59"),
    ("this-week", "2026-03-02T00:00", "2026-03-04T12:00"),
    ("last-week", "2026-02-23T00:00", "2026-03-01T23:59:59"),
    ("this-month", "2026-03-01T00:00", "2026-03-04T12:00"),
    ("last-month", "2026-02-01T00:00", "2026-02-28T23:59:59"),
    ("this-year", "2026-01-01T00:00", "2026-03-04T12:00"),
    ("last-year", "2025-01-01T00:00", "2025-12-31T23:59:59"),
    ("2026-02-01..2026-02-11", "2026-02-01T00:00", "2026-02-11T23:59:59"),
    ("2024-02-29", "2024-02-29T00:00", "2024-02-29T23:59:59"),
  ])
  func rangesHaveExactEnds(text: String, first: String, last: String) throws {
    let zone = TimeZone { _ in -11 * 3600 }
    let calendar = DateRange.Calendar(now: time("2026-03-04T12:00-11:00"), zone: zone) { .monday }
    let range = try DateRange(typed: text, in: calendar)
    let start = time(first + "-11:00").seconds
    let end = time(last + "-11:00").seconds
    #expect(
      [start - 1, start, end, end + 1].map { range.contains(Timestamp(seconds: $0)) } == [
        false, true, true, false,
      ])
  }
}
