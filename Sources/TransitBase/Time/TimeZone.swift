/// Turns instants into local days and times, given how far ahead of UTC the zone is at each.
package struct TimeZone: Sendable {
  package static let utc = TimeZone { _ in 0 }

  private let offset: @Sendable (_ secondsSince1970: Int) -> Int

  package init(offset: @escaping @Sendable (_ secondsSince1970: Int) -> Int) { self.offset = offset }

  package func day(of instant: Timestamp) -> Day {
    Day(daysSince1970: wallClock(at: instant).flooredQuotient(by: Timestamp.secondsPerDay))
  }

  /// `2026-12-03 16:00`
  package func dayAndTime(of instant: Timestamp) -> String { "\(day(of: instant)) \(time(of: instant))" }

  /// `HH:MM`
  package func time(of instant: Timestamp) -> String {
    let minutes = (wallClock(at: instant) - day(of: instant).daysSince1970 * Timestamp.secondsPerDay) / 60
    return (minutes / 60).padded(to: 2) + ":" + (minutes % 60).padded(to: 2)
  }

  /// The offset in force when local clocks show this time. One that they skip moves forward.
  func offset(atWallClock seconds: Int) -> Int {
    let before = offset(seconds - Timestamp.secondsPerDay)
    let after = offset(seconds + Timestamp.secondsPerDay)
    return [before, after].first { offset(seconds - $0) == $0 } ?? before
  }

  private func wallClock(at instant: Timestamp) -> Int { instant.seconds + offset(instant.seconds) }
}
