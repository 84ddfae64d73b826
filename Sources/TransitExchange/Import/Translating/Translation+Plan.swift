import TransitBase
import TransitJSON
import TransitModel

// Reading the optional fields, each by its kind.
extension Translation {
  mutating func takePlan() {
    var plan = Plan()
    for field in Plan.Field.allCases { plan.add(takeValues(of: field), to: field) }
    task.plan = plan
  }

  private mutating func takeValues(of field: Plan.Field) -> [Plan.Value] {
    switch field.kind {
    case .word(let words): takeWord(of: field, among: words).map { [.text($0)] } ?? []
    case .day: takeDay(of: field).map { [.day($0)] } ?? []
    case .line: takeLine(of: field).map { [.text($0)] } ?? []
    case .period: takePeriod(of: field).map { [$0] } ?? []
    case .tags: takeTags(of: field).map(Plan.Value.text)
    // These name other records, so they wait until all have been read: see `RecordLinks`.
    case .task, .tasks: []
    }
  }

  private mutating func takeWord<Word: Keyword>(of field: Plan.Field, among _: Word.Type) -> String? {
    let role = Role.plan(field)
    guard field == .priority else { return word(for: role, Word.init(loosely:), otherwise: nil)?.rawValue }
    if record.value(for: role).map({ ForeignWords.meansNoPriority($0.nameText) }) == true {
      _ = record.take(role)
      return nil
    }
    return word(for: role, rules.words.priority, otherwise: nil)?.rawValue
  }

  private mutating func takeDay(of field: Plan.Field) -> Day? {
    guard let (key, value) = record.take(.plan(field)) else { return nil }
    if case .day(.someday) = Result(catching: { try field.value(spelled: value.plainText) }).success {
      return .someday
    }
    let written = ForeignDate(value.plainText).iso(rules.dateOrder)
    let day = written.flatMap { self.day(of: value, written: $0) }
    if day == nil {
      keepUnreadable(value, key: key)
    } else if written?.count != 10 {
      record.keep(value, as: key)
    }
    return day
  }

  private func day(of value: JSON, written: String) -> Day? {
    switch rules.dialect.days {
    case .local where written.count > 10: time(value).map(rules.zone.day)
    case .nearestMidnight where written.count > 10:
      // This gives the right day in every zone from 10 hours behind UTC to 13 ahead.
      time(value).map { TimeZone.utc.day(of: Timestamp(seconds: $0.seconds + 13 * 3600)) }
    case .asWritten, .local, .nearestMidnight: Day(String(written.prefix(10)))
    }
  }

  private mutating func takePeriod(of field: Plan.Field) -> Plan.Value? {
    guard let (key, value) = record.take(.plan(field)) else { return nil }
    // Other tools have periods that ours cannot say.
    let period = Result { try field.value(spelled: value.plainText) }.success
    if period == nil { record.keep(value, as: key) }
    return period
  }

  private mutating func takeLine(of field: Plan.Field) -> String? {
    guard let (key, value) = record.take(.plan(field)) else { return nil }
    let names = value.elements.map(\.nameText)
    let first = names.first.flatMap { line($0, key: key) }
    if names.count > 1 {
      record.keep(.string(names.joined(separator: ", ")), as: key)
    } else if value.members != nil, !field.descriptor.namesPerson {
      // The rest of an object is worth keeping, unless it is somebody's profile.
      record.keep(value, as: key)
    }
    return first
  }

  private mutating func takeTags(of field: Plan.Field) -> [String] {
    guard let (_, value) = record.take(.plan(field)) else { return [] }
    return value.items.compactMap { line($0, key: field.descriptor.flag) }
  }
}
