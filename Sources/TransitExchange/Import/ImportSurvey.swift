import TransitBase
import TransitModel
import TransitViews

/// Where each column went, and how each status was read.
package struct ImportSurvey {
  private static let mostStatusesNamed = 20

  /// Both are in the order in which they were first met.
  private var keys: [String] = []
  private var readings: [StatusReading] = []
  private var targets: [String: [Role?]] = [:]
  private var counts: [StatusReading: Int] = [:]

  /// Only those that have a value in some record.
  package var columns: [(title: String, fields: [String])] {
    keys.map { key in (key, targets[key, default: []].map { $0?.noun ?? ImportRequest.metadataTarget }) }
  }

  package var statuses: [(reading: StatusReading, count: Int)] { readings.map { ($0, counts[$0] ?? 0) } }

  mutating func note(_ translation: Translation) {
    for field in translation.record.fields where field.value.unlessEmpty != nil {
      let target = field.isTaken ? field.meaning.role : nil
      if targets[field.key] == nil { keys.append(field.key) }
      if targets[field.key]?.contains(target) != true { targets[field.key, default: []].append(target) }
    }
    guard let reading = translation.statusReading else { return }
    if counts[reading] == nil { readings.append(reading) }
    counts[reading, default: 0] += 1
  }

  func remarks(on request: ImportRequest) -> [String] {
    let unknown = statuses.filter { !$0.reading.isUnderstood }.sorted { $0.count > $1.count }
    var lines = unknown.prefix(Self.mostStatusesNamed).map { reading, count in
      "The status \(reading.word.quoted) is unknown to Transit, and became \(reading.status.rawValue) in \(count.counting("record"))."
    }
    if unknown.count > lines.count {
      lines.append("\(unknown.count - lines.count) more are unknown; a dry run lists all.")
    }
    if let first = unknown.first {
      lines.append(
        "To say what a status means: \(Action.argument(.statusMapping(first.reading.word)).shellWords)")
    }
    let met = Set(readings.map(\.word.trimmed.folded))
    return lines
      + request.statuses.filter { !met.contains($0.word.folded) }.map {
        "The status \($0.word.quoted) was mapped, but the mapping applied to no record."
      }
  }
}
