/// An instant, to the millisecond.
package struct Timestamp: Hashable, Comparable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package static let secondsPerDay = 86_400

  package let milliseconds: Int

  package init(milliseconds: Int) { self.milliseconds = milliseconds }

  package init(seconds: Int) { milliseconds = seconds * 1000 }

  /// Reads an ISO 8601 day with an optional time. Without an offset, it is a time in `zone`.
  package init?(_ text: String, in zone: TimeZone) {
    guard let milliseconds = text.withBytes({ Self.milliseconds(in: Cursor($0), zone: zone) }) else {
      return nil
    }
    self.init(milliseconds: milliseconds)
  }

  package var seconds: Int { milliseconds.flooredQuotient(by: 1000) }

  package var wholeSeconds: Timestamp { Timestamp(seconds: seconds) }

  /// `2026-02-08T10:30:00Z`
  package var description: String { secondsText + "Z" }

  /// `2026-02-08T10:30:00.123Z`
  package var precise: String { secondsText + "." + (milliseconds - seconds * 1000).padded(to: 3) + "Z" }

  /// The shorter of the two forms that loses nothing.
  package var exact: String { self == wholeSeconds ? description : precise }

  package static func < (left: Timestamp, right: Timestamp) -> Bool { left.milliseconds < right.milliseconds }

  private var secondsText: String {
    "\(TimeZone.utc.day(of: self))T\(TimeZone.utc.time(of: self)):\(((seconds % 60 + 60) % 60).padded(to: 2))"
  }

  private static func milliseconds(in text: Cursor, zone: TimeZone) -> Int? {
    var cursor = text
    guard let day = Day(from: &cursor), let time = cursor.isAtEnd ? 0 : takeTime(from: &cursor) else {
      return nil
    }
    let wallClock = day.daysSince1970 * secondsPerDay + time / 1000
    guard let offset = cursor.isAtEnd ? zone.offset(atWallClock: wallClock) : takeOffset(from: &cursor),
      cursor.isAtEnd
    else { return nil }
    return (wallClock - offset) * 1000 + time % 1000
  }

  /// Takes `T` or a space, then `H:MM`, `HH:MM:SS` or `HH:MM:SS.fff`, as milliseconds.
  private static func takeTime(from cursor: inout Cursor) -> Int? {
    guard cursor.skip("t") || cursor.skip(" ") else { return nil }
    cursor.skipSpaces()
    guard let hour = cursor.number(digits: 1...2, below: 24), cursor.skip(":"),
      let minute = cursor.number(digits: 2...2, below: 60),
      let second = cursor.skip(":") ? cursor.number(digits: 2...2, below: 60) : 0
    else { return nil }
    var fraction = 0
    var scale = cursor.skip(".") ? 100 : -1
    while scale >= 0, let digit = cursor.number(digits: 1...1) {
      fraction = fraction + digit * scale
      scale = scale / 10
    }
    cursor.skipSpaces()
    return (hour * 3600 + minute * 60 + second) * 1000 + fraction
  }

  /// Takes `Z`, `UTC`, `+02`, `+0200` or `+02:00`, as seconds.
  private static func takeOffset(from cursor: inout Cursor) -> Int? {
    if cursor.skip("z") { return 0 }
    if cursor.skip("u") { return cursor.skip("t") && cursor.skip("c") ? 0 : nil }
    guard let sign = cursor.skip("+") ? 1 : cursor.skip("-") ? -1 : nil,
      let hours = cursor.number(digits: 2...2, below: 24)
    else { return nil }
    guard let minutes = cursor.skip(":") || !cursor.isAtEnd ? cursor.number(digits: 2...2, below: 60) : 0
    else { return nil }
    return sign * (hours * 3600 + minutes * 60)
  }
}

extension Int {
  func flooredQuotient(by divisor: Int) -> Int { self / divisor - (self % divisor < 0 ? 1 : 0) }
}
