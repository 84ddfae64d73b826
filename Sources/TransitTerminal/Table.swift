/// Rows set in aligned columns.
package enum Table {
  package static let gap = 2

  /// - Parameters:
  ///   - width: What the rows must fit in; nil for no limit.
  ///   - flexible: The column that is cut to make them fit.
  package static func lines(_ rows: [[Line]], width: Int? = nil, flexible: Int? = nil) -> [Line] {
    guard let count = rows.first?.count else { return [] }
    var widths = [Int](repeating: 0, count: count)
    for row in rows { for column in 0..<count { widths[column] = max(widths[column], row[column].cells) } }
    let total = widths.reduce(0, +) + gap * (count - 1)
    if let width, let flexible {
      widths[flexible] = min(widths[flexible], max(12, widths[flexible] - (total - width)))
    }
    return rows.indices.parallelMapInRuns { [widths] index in
      let row = rows[index]
      var line = Line(reserving: min(total, 200) / 2)
      var start = 0
      for column in 0..<count {
        line.pad(to: start)
        line += row[column].truncated(to: widths[column])
        start += widths[column] + gap
      }
      return line.truncated(to: width ?? .max)
    }
  }

  /// Labelled values, aligned. A value may have several lines.
  package static func fields(_ fields: [(label: String, value: [Line])]) -> [Line] {
    lines(
      fields.flatMap { label, value in value.enumerated().map { [Line($0 == 0 ? label : "", .dim), $1] } })
  }
}
