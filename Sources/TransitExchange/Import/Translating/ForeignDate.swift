import TransitBase

/// Which of two small numbers in a date is the day.
package enum DateOrder: String, Keyword {
  case dmy, mdy

  package static let noun = "date order"
}

/// A date as trackers and spreadsheets write it.
struct ForeignDate {
  private static let months =
    "january february march april may june july august september october november december".words

  /// Each way to read it, as ISO 8601. Most have one way, whatever the order.
  private var readings: [DateOrder: String] = [:]

  init(_ raw: String) {
    let text = raw.trimmed
    if let plain = [text, Self.expanded(text), Self.serial(text) ?? ""].first(where: {
      Timestamp($0, in: .utc) != nil
    }) {
      readings = [.dmy: plain, .mdy: plain]
      return
    }
    guard let (parts, time) = Self.split(text) else { return }
    let named = parts.compactMap(Self.month)
    let numbers = parts.compactMap { Int(digits: $0.utf8) }
    func reading(_ year: Int, _ month: Int, _ day: Int) -> String? {
      Day(year: year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month: month, day: day).map {
        "\($0)" + time
      }
      .flatMap { Timestamp($0, in: .utc) == nil ? nil : $0 }
    }
    if named.count == 1, numbers.count == 2 {
      let only =
        numbers[0] > 31
        ? reading(numbers[0], named[0], numbers[1]) : reading(numbers[1], named[0], numbers[0])
      for order in DateOrder.allCases { readings[order] = only }
    } else if numbers.count == 3, parts[0].count == 4 {
      for order in DateOrder.allCases { readings[order] = reading(numbers[0], numbers[1], numbers[2]) }
    } else if numbers.count == 3 {
      readings[.dmy] = reading(numbers[2], numbers[1], numbers[0])
      readings[.mdy] = reading(numbers[2], numbers[0], numbers[1])
    }
  }

  var isAmbiguous: Bool { Set(readings.values).count > 1 }

  /// The order that it proves, as 25/12/2026 does.
  var provenOrder: DateOrder? { readings.count == 1 ? readings.first?.key : nil }

  /// Nil if it is no date, or could be two.
  func iso(_ order: DateOrder?) -> String? {
    order.map { readings[$0] } ?? (isAmbiguous ? nil : readings.first?.value)
  }

  /// A spreadsheet's count of days, for the years 1982 to 2064.
  private static func serial(_ text: String) -> String? {
    guard let days = Double(text), (30_000..<60_000).contains(days), text.utf8.prefix(5).allSatisfy(\.isDigit)
    else { return nil }
    let instant = Timestamp(seconds: Int(((days - 25_569) * Double(Timestamp.secondsPerDay)).rounded()))
    return String(instant.description.prefix(days == days.rounded() ? 10 : 19))
  }

  /// Taskwarrior's `20261225T081755Z`, with its signs put in.
  private static func expanded(_ text: String) -> String {
    var bytes = Array(text.utf8)
    guard bytes.count == 16 && bytes[8] == UInt8(ascii: "T") || bytes.count == 8 && text.hasPrefix("20")
    else { return text }
    for (index, sign) in [(13, ":"), (11, ":"), (6, "-"), (4, "-")] where index < bytes.count {
      bytes.insert(contentsOf: sign.utf8, at: index)
    }
    return String(utf8: bytes)
  }

  /// The three parts of the date, and its time as ISO 8601 would go on.
  private static func split(_ text: String) -> (parts: [String], time: String)? {
    var words = text.folded.words.filter { word in
      !Weekday.names.contains {
        $0.hasPrefix(word.filter(\.isLetter)) && word.count >= 3 && word.first?.isLetter == true
      }
    }
    var time = ""
    if let index = words.firstIndex(where: { $0.contains(":") }) {
      time = words[index...].joined()
      words.removeSubrange(index...)
      if time.hasSuffix("am") || time.hasSuffix("pm"), let (first, rest) = time.cut(at: ":"),
        let hour = Int(first)
      {
        time = "\(hour % 12 + (time.hasSuffix("pm") ? 12 : 0)):" + rest.dropLast(2)
      }
    }
    let parts = words.flatMap { $0.split { "/.-,".contains($0) } }.map(String.init)
    return parts.count == 3 ? (parts, time.isEmpty ? "" : " " + time) : nil
  }

  private static func month(_ word: String) -> Int? {
    word.count < 3 ? nil : months.firstIndex { $0.hasPrefix(word) }.map { $0 + 1 }
  }
}
