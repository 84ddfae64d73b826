/// An instant, to the millisecond.
package struct Timestamp: Hashable, Comparable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package static let secondsPerDay = 86_400

  package let milliseconds: Int

  package init(milliseconds: Int) { self.milliseconds = milliseconds }

  package init(seconds: Int) { milliseconds = seconds * 1000 }

  /// Reads an ISO 8601 day with an optional time. Without an offset, it is a time in `zone`.
  package init?(_ text: String, in zone: TimeZone) {
    let bytes = Array(text.utf8)
    guard let day = Day(bytes.prefix(10)) else { return nil }
    var rest = bytes.dropFirst(10)
    var timeOfDay = 0
    if let separator = rest.popFirst() {
      rest = rest.trimmed
      guard "Tt ".utf8.contains(separator), let time = Self.takeTime(from: &rest) else { return nil }
      timeOfDay = time
    }
    let wallClock = day.daysSince1970 * Self.secondsPerDay + timeOfDay / 1000
    guard let offset = rest.isEmpty ? zone.offset(atWallClock: wallClock) : Self.offset(rest.trimmed) else {
      return nil
    }
    self.init(milliseconds: (wallClock - offset) * 1000 + timeOfDay % 1000)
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

  /// Takes `H:MM`, `HH:MM:SS` or `HH:MM:SS.fff`, as milliseconds.
  private static func takeTime(from bytes: inout ArraySlice<UInt8>) -> Int? {
    let clock = bytes.prefix { $0.isDigit || $0 == UInt8(ascii: ":") }
    bytes = bytes.dropFirst(clock.count)
    let fields = clock.split(separator: UInt8(ascii: ":"), omittingEmptySubsequences: false)
    let numbers = fields.compactMap { Int(digits: $0) }
    guard (2...3).contains(fields.count), numbers.count == fields.count,
      fields.dropFirst().allSatisfy({ $0.count == 2 }), zip(numbers, [24, 60, 60]).allSatisfy({ $0 < $1 })
    else { return nil }
    var milliseconds = zip(numbers, [3_600_000, 60_000, 1000]).reduce(0) { $0 + $1.0 * $1.1 }
    if fields.count == 3, bytes.first == UInt8(ascii: ".") {
      let fraction = bytes.dropFirst().prefix(while: \.isDigit)
      bytes = bytes.dropFirst(1 + fraction.count)
      milliseconds += zip(fraction, [100, 10, 1]).reduce(0) { $0 + Int($1.0 - 0x30) * $1.1 }
    }
    return milliseconds
  }

  /// Reads `Z`, `UTC`, `+02`, `+0200` or `+02:00`, as seconds.
  private static func offset(_ bytes: ArraySlice<UInt8>) -> Int? {
    if ["z", "utc", "gmt"].contains(String(utf8: bytes).folded) { return 0 }
    let digits = bytes.dropFirst().filter { $0 != UInt8(ascii: ":") }
    guard let sign = bytes.first, "+-".utf8.contains(sign), digits.count == 2 || digits.count == 4,
      let number = Int(digits: digits)
    else { return nil }
    let (hours, minutes) = digits.count == 2 ? (number, 0) : (number / 100, number % 100)
    guard hours < 24, minutes < 60 else { return nil }
    return (hours * 3600 + minutes * 60) * (sign == UInt8(ascii: "-") ? -1 : 1)
  }
}

extension Int {
  func flooredQuotient(by divisor: Int) -> Int { self / divisor - (self % divisor < 0 ? 1 : 0) }
}
