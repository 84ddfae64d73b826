/// A length of time, as people type and read it: `90m`, `2h`, `1d 4h`.
package struct Span: Hashable, Comparable, Sendable, CustomStringConvertible {
  private static let units: [(names: [String], seconds: Int)] = [
    (["w", "week", "weeks"], 7 * 86_400), (["d", "day", "days"], 86_400), (["h", "hour", "hours"], 3600),
    (["m", "min", "minute", "minutes"], 60), (["s", "second", "seconds"], 1),
  ]

  package let seconds: Int

  package init(seconds: Int) { self.seconds = seconds }

  /// Nothing where clocks disagree and the end comes first.
  package init(from start: Timestamp, to end: Timestamp) { seconds = max(0, end.seconds - start.seconds) }

  /// Reads numbers that each have a unit.
  package init?(_ text: String) {
    var rest = text.folded.utf8.filter { !$0.isBlank }[...]
    var total = 0
    repeat {
      let digits = rest.prefix(while: \.isDigit)
      let name = String(utf8: rest.dropFirst(digits.count).prefix(while: \.isLetter))
      guard digits.count <= 6, let count = Int(digits: digits),
        let unit = Self.units.first(where: { $0.names.contains(name) })
      else { return nil }
      total += count * unit.seconds
      rest = rest.dropFirst(digits.count + name.utf8.count)
    } while !rest.isEmpty
    seconds = total
  }

  /// Its largest unit, days at most, and the next one down.
  package var description: String {
    let units = Self.units.dropFirst().drop { $0.seconds > max(seconds, 1) }.prefix(2)
    var rest = seconds
    let parts = units.map { unit in
      defer { rest %= unit.seconds }
      return (count: rest / unit.seconds, name: unit.names[0])
    }
    return parts.filter { $0.count > 0 || seconds == 0 }.map { "\($0.count)\($0.name)" }.joined(
      separator: " ")
  }

  package static func < (left: Span, right: Span) -> Bool { left.seconds < right.seconds }
}
