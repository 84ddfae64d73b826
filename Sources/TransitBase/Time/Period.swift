/// A number of days, weeks, months or years in the calendar.
package struct Period: Equatable, Sendable, CustomStringConvertible {
  package enum Unit: String, CaseIterable, Sendable {
    case day, week, month, year

    var adverb: String { self == .day ? "daily" : rawValue + "ly" }
  }

  package static let adverbs = Unit.allCases.map(\.adverb)
  private static let largestCount = 9999

  package let count: Int
  package let unit: Unit

  /// Reads how often something recurs: `weekly`, `every month`, `every 2 weeks`.
  package init(spelled text: String) throws(TransitError) {
    var words = text.folded.words[...]
    if words.count == 1, let unit = Unit.allCases.first(where: { $0.adverb == words.first }) {
      self.init(count: 1, unit: unit)
      return
    }
    let name = words.popLast()
    let isEvery = words.popFirst() == "every"
    let count = words.isEmpty ? 1 : Int(digits: words.joined(separator: " ").utf8)
    guard isEvery, let count, (1...Self.largestCount).contains(count),
      let unit = Unit.allCases.first(where: { $0.rawValue == name || $0.rawValue + "s" == name })
    else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a repeat interval.",
        remedy: Message(Suggestion.hint(for: text, among: Self.adverbs))
          + "Use \(Self.adverbs.listed("or")), or a phrase such as 'every 2 weeks', up to \(Self.largestCount)."
      )
    }
    self.init(count: count, unit: unit)
  }

  /// Reads a step from today: `+3d`, `+2w`, `-1m`, `+1y`.
  package init?(offset text: String) {
    guard let sign = ["+": 1, "-": -1][text.prefix(1)],
      let count = Int(digits: text.dropFirst().dropLast().utf8), count <= Self.largestCount,
      let unit = Unit.allCases.first(where: { $0.rawValue.first == text.last })
    else { return nil }
    self.init(count: sign * count, unit: unit)
  }

  private init(count: Int, unit: Unit) {
    self.count = count
    self.unit = unit
  }

  package var description: String { count == 1 ? unit.adverb : "every " + count.counting(unit.rawValue) }
}
