/// A date in the Gregorian calendar, with no time and no zone.
package struct Day: Hashable, Comparable, Sendable, BitwiseCopyable, CustomStringConvertible {
  /// Later than any real day.
  package static let someday = Day(daysSince1970: start(ofYear: 10_001))

  package let daysSince1970: Int

  package init(daysSince1970: Int) { self.daysSince1970 = daysSince1970 }

  package init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month), day >= 1,
      day <= Self.length(ofMonth: month, in: year)
    else { return nil }
    let earlierMonths = (1..<month).reduce(0) { $0 + Self.length(ofMonth: $1, in: year) }
    daysSince1970 = Self.start(ofYear: year) + earlierMonths + day - 1
  }

  /// Reads `YYYY-MM-DD`.
  package init?(_ text: String) {
    let day = text.withBytes { bytes in
      var cursor = Cursor(bytes)
      return Day(from: &cursor).flatMap { cursor.isAtEnd ? $0 : nil }
    }
    guard let day else { return nil }
    self = day
  }

  init?(from cursor: inout Cursor) {
    guard let year = cursor.number(digits: 4...4), cursor.skip("-"), let month = cursor.number(digits: 2...2),
      cursor.skip("-"),
      let day = cursor.number(digits: 2...2)
    else { return nil }
    self.init(year: year, month: month, day: day)
  }

  package var parts: (year: Int, month: Int, day: Int) {
    var year = 1971 + daysSince1970 / 365
    while Self.start(ofYear: year) > daysSince1970 { year -= 1 }
    while Self.start(ofYear: year + 1) <= daysSince1970 { year += 1 }
    var month = 1
    var day = daysSince1970 - Self.start(ofYear: year) + 1
    while month < 12, day > Self.length(ofMonth: month, in: year) {
      day -= Self.length(ofMonth: month, in: year)
      month += 1
    }
    return (year, month, day)
  }

  package var description: String {
    if self == .someday { return "someday" }
    let (year, month, day) = parts
    return "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))"
  }

  package func adding(_ days: Int) -> Day { Day(daysSince1970: daysSince1970 + days) }

  /// Nil beyond the years 1 to 9999. Where the month that it comes to is too short, it is that month's last day.
  ///
  /// - Parameter dayOfMonth: The day to aim for in a step of months or years, if not its own.
  package func adding(_ period: Period, aimingFor dayOfMonth: Int? = nil) -> Day? {
    switch period.unit {
    case .day, .week:
      let day = adding(period.count * (period.unit == .week ? 7 : 1))
      return (Self.start(ofYear: 1)..<Self.start(ofYear: 10_000)).contains(day.daysSince1970) ? day : nil
    case .month, .year:
      let own = parts
      let months = own.year * 12 + own.month - 1 + period.count * (period.unit == .year ? 12 : 1)
      let (year, month) = (months / 12, months % 12 + 1)
      return Day(
        year: year, month: month, day: min(dayOfMonth ?? own.day, Self.length(ofMonth: month, in: year)))
    }
  }

  package func startOfWeek(beginningOn first: Weekday) -> Day {
    let sinceFirst = daysSince1970 + Weekday.thursday.position - first.position  // 1970 began on a Thursday.
    return adding(-(sinceFirst % 7 + 7) % 7)
  }

  package var startOfMonth: Day { adding(1 - parts.day) }

  package var endOfMonth: Day { startOfMonth.adding(31).startOfMonth.adding(-1) }

  package var endOfYear: Day { startOfYear.adding(366).startOfYear.adding(-1) }

  package var startOfYear: Day { Day(daysSince1970: Self.start(ofYear: parts.year)) }

  package static func < (left: Day, right: Day) -> Bool { left.daysSince1970 < right.daysSince1970 }

  private static func start(ofYear year: Int) -> Int {
    func leapYears(through year: Int) -> Int { year / 4 - year / 100 + year / 400 }
    return (year - 1970) * 365 + leapYears(through: year - 1) - leapYears(through: 1969)
  }

  private static func length(ofMonth month: Int, in year: Int) -> Int {
    switch month {
    case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }
}

package enum Weekday: String, Keyword {
  case sunday, monday, tuesday, wednesday, thursday, friday, saturday

  package static let noun = "weekday"
}

extension Day {
  /// Reads a day as a file has it: in ISO 8601, perhaps with a time.
  package init(spelled text: String) throws(TransitError) {
    guard Timestamp(text, in: .utc) != nil, let day = Day(String(text.prefix(10))) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a valid date, or is ambiguous.",
        remedy: "Write a real date, year first: 2026-03-04.")
    }
    self = day
  }

  package func asDeadline(today: Day) -> String {
    switch daysSince1970 - today.daysSince1970 {
    case ..<0: (today.daysSince1970 - daysSince1970).counting("day") + " overdue"
    case 0: "due today"
    case 1: "due tomorrow"
    default: "due \(self)"
    }
  }
}
