/// Rows set in aligned columns.
package enum Table {
  private static let gap: Line = "  "

  /// - Parameters:
  ///   - width: What the rows must fit in; nil for no limit.
  ///   - flexible: The column that is cut to make them fit.
  package static func lines(_ rows: [[Line]], width: Int? = nil, flexible: Int? = nil) -> [Line] {
    guard let count = rows.first?.count else { return [] }
    var widths = (0..<count).map { column in rows.reduce(0) { max($0, $1[column].cells) } }
    if let width, let flexible {
      let excess = widths.reduce(0, +) + gap.cells * (count - 1) - width
      widths[flexible] = min(widths[flexible], max(12, widths[flexible] - excess))
    }
    return rows.map { row in
      let cells = zip(row, widths).map { $0.truncated(to: $1) }
      let line = (zip(cells.dropLast(), widths).map { $0.padded(to: $1) } + cells.suffix(1)).joined(by: gap)
      return width.map(line.truncated) ?? line
    }
  }
}
