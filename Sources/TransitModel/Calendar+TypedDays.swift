import TransitBase

extension DateRange.Calendar {
  /// For help and completion, which add the weekdays.
  package static let dayWords = ["today", "tomorrow", "eow", "eom", "eoy"]

  /// Reads a day as people type it. A weekday is the next one after today.
  package func day(typed text: String) throws -> Day {
    let word = text.withoutSpaceAround.folded
    let weekday = word.count < 3 ? nil : Weekday.allCases.first { $0.rawValue.hasPrefix(word) }
    guard
      let day = try Day(word) ?? day(relative: word)
        ?? weekday.map({ today.startOfWeek(beginningOn: $0).adding(7) })
    else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a date.",
        remedy: Message(Suggestion.hint(for: text, among: Self.dayWords + Weekday.names))
          + "Use a real date as YYYY-MM-DD, or today, tomorrow, a weekday, +3d, +2w, eow or eom (end of week or month)."
      )
    }
    return day
  }

  /// Nil for a word that is not one of those which count from today.
  func day(relative word: String) throws -> Day? {
    switch word {
    case "yesterday": today.adding(-1)
    case "today": today
    case "tomorrow": today.adding(1)
    case "eow": today.startOfWeek(beginningOn: try weekStart()).adding(6)
    case "eom": today.endOfMonth
    case "eoy": today.endOfYear
    default: Period(offset: word).flatMap { today.adding($0) }
    }
  }
}
