import TransitBase

/// A span of local days, both ends included.
package struct DateRange: Sendable {
  package enum Relative: String, Keyword {
    case today, yesterday
    case thisWeek = "this-week"
    case lastWeek = "last-week"
    case thisMonth = "this-month"
    case lastMonth = "last-month"
    case thisYear = "this-year"
    case lastYear = "last-year"

    package static let noun = "date range"
  }

  /// What a relative range is relative to.
  package struct Calendar {
    package let now: Timestamp
    package let zone: TimeZone
    package let weekStart: () throws -> Weekday

    /// `weekStart` is only asked when a range needs it.
    package init(now: Timestamp, zone: TimeZone, weekStart: @escaping () throws -> Weekday) {
      self.now = now
      self.zone = zone
      self.weekStart = weekStart
    }

    package var today: Day { zone.day(of: now) }
  }

  private let zone: TimeZone
  package private(set) var first: Day?
  package private(set) var last: Day?
  private var latest: Timestamp?
  /// For due days: a task that is finished is not overdue.
  private(set) var meansOpenTasks = false

  package init(_ relative: Relative, in calendar: Calendar) throws {
    zone = calendar.zone
    let today = calendar.today
    func periodStart(_ day: Day) throws -> Day {
      switch relative {
      case .today, .yesterday: day
      case .thisWeek, .lastWeek: day.startOfWeek(beginningOn: try calendar.weekStart())
      case .thisMonth, .lastMonth: day.startOfMonth
      case .thisYear, .lastYear: day.startOfYear
      }
    }
    switch relative {
    case .today:
      first = today
      last = today
    case .thisWeek, .thisMonth, .thisYear:
      first = try periodStart(today)
      latest = calendar.now
    case .yesterday, .lastWeek, .lastMonth, .lastYear:
      let end = try periodStart(today).adding(-1)
      first = try periodStart(end)
      last = end
    }
  }

  init(only day: Day, in calendar: Calendar) {
    zone = calendar.zone
    first = day
    last = day
  }

  package init(from: String?, to: String?, in calendar: Calendar) throws {
    zone = calendar.zone
    first = try from.map(Self.day)
    last = try to.map(Self.day)
    if let first, let last, first > last {
      throw TransitError(
        .invalidInput, "The date range from \(first) to \(last) runs backwards.",
        remedy: "Put the earlier date first.")
    }
  }

  /// Reads a name such as `last-week`, one day, or `FROM..TO` with either end left out. A day may count from today: `-7d`.
  package init(typed text: String, in calendar: Calendar) throws {
    let ends = try text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map { end in
      let word = String(end).trimmed
      return try calendar.day(relative: word.folded)?.description ?? word
    }
    if ends.count == 2 {
      try self.init(from: ends[0].isEmpty ? nil : ends[0], to: ends[1].isEmpty ? nil : ends[1], in: calendar)
    } else if ends[0].utf8.first?.isDigit == true {
      try self.init(from: ends[0], to: ends[0], in: calendar)
    } else {
      try self.init(Relative(spelled: text), in: calendar)
    }
  }

  /// A range of due days. Unlike one of things past, it takes in all of this week, and may name days to come.
  package init(due text: String, in calendar: Calendar) throws {
    let today = calendar.today
    if text.trimmed.folded == "overdue" {
      try self.init(from: nil, to: today.adding(-1).description, in: calendar)
      meansOpenTasks = true
    } else if let relative = Relative(loosely: text) {
      try self.init(relative, in: calendar)
      guard latest != nil, let first else { return }
      latest = nil
      last =
        relative == .thisWeek ? first.adding(6) : relative == .thisMonth ? first.endOfMonth : first.endOfYear
    } else {
      let ends = try text.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map {
        String($0).isBlank && text.count > 2 ? nil : try calendar.day(typed: String($0)).description
      }
      try self.init(from: ends.first ?? nil, to: ends.last ?? nil, in: calendar)
    }
  }

  package func contains(_ day: Day) -> Bool { day >= first ?? day && day <= last ?? day }

  package func contains(_ instant: Timestamp) -> Bool {
    contains(zone.day(of: instant)) && instant <= latest ?? instant
  }

  private static func day(_ text: String) throws -> Day {
    guard let day = Day(text.trimmed) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a date.",
        remedy:
          "Use a real date such as 2026-02-28, a range FROM..TO, or a name such as last-week.")
    }
    return day
  }
}

extension DateRange.Calendar {
  /// Reads where a stretch up to now begins: a time, a day, a range's name, or a length such as `3d`.
  package func start(typed text: String) throws -> Timestamp {
    if let span = Span(text) { return Timestamp(seconds: now.seconds - span.seconds) }
    let day = try DateRange.Relative(loosely: text).flatMap { try DateRange($0, in: self).first }
    guard let start = Timestamp(day?.description ?? text.trimmed, in: zone) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a time to start from.",
        remedy:
          "\(Suggestion.hint(for: text, among: DateRange.Relative.names))Give a date (2026-02-28), a duration (3d, 12h) or a name such as yesterday or this-week."
      )
    }
    return start
  }
}
