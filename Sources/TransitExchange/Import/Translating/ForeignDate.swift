import TransitBase

/// Which of two small numbers in a date is the day.
package enum DateOrder: String, Keyword {
  case dmy, mdy

  package static let noun = "date order"
}

/// A date as trackers and spreadsheets write it.
struct ForeignDate {
  /// In English, German, French, Spanish and Portuguese.
  private static let months = [
    "january januar janvier enero janeiro", "february februar février febrero fevereiro",
    "march märz mrz mars marzo março", "april avril abril", "may mai mayo maio", "june juni juin junio junho",
    "july juli juillet julio julho", "august août agosto", "september septembre septiembre setembro",
    "october oktober octobre octubre outubro", "november novembre noviembre novembro",
    "december dezember décembre diciembre dezembro",
  ].map(\.words)
  /// What may follow a time on a 12-hour clock, and the hours that it adds.
  private static let dayHalves = [
    ("am", 0), ("pm", 12), ("a.m.", 0), ("p.m.", 12), ("vorm.", 0), ("nachm.", 12),
  ]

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

  var isDate: Bool { !readings.isEmpty }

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
    // JavaScript ends a time with its zone's name in brackets.
    var words = String(text.prefix { $0 != "(" }).folded.words.filter { word in
      !Weekday.names.contains {
        $0.hasPrefix(word.filter(\.isLetter)) && word.count >= 3 && word.first?.isLetter == true
      }
    }
    var time = ""
    if let index = words.firstIndex(where: { $0.contains(":") }) {
      time = isoTime(words[index...].joined())
      words.removeSubrange(index...)
    }
    let parts = words.flatMap { $0.split { "/.-,".contains($0) } }.map(String.init)
    return parts.count == 3 ? (parts, time.isEmpty ? "" : " " + time) : nil
  }

  private static func isoTime(_ text: String) -> String {
    if let zone = text.firstRange(of: "gmt") {
      let offset = text[zone.upperBound...]
      return "\(text[..<zone.lowerBound])\(offset.isEmpty ? "z" : offset)"
    }
    guard let (mark, hours) = dayHalves.first(where: { text.hasSuffix($0.0) }),
      let (first, rest) = text.cut(at: ":"), let hour = Int(first)
    else { return text }
    return "\(hour % 12 + hours):" + rest.dropLast(mark.count)
  }

  /// Nil also for a start that two months share, such as `jui`.
  private static func month(_ word: String) -> Int? {
    guard word.count >= 3, word.first?.isLetter == true else { return nil }
    let matches = months.indices.filter { months[$0].contains { $0.hasPrefix(word) } }
    return matches.count == 1 ? matches[0] + 1 : nil
  }
}
