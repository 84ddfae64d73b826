/// Small charts, each with its figures beside it.
package enum Chart {
  /// A row for each value, the largest of which fills `width` cells.
  package static func bars(
    _ rows: [(label: Line, value: Int, figure: String)], _ style: Style, width: Int = 24
  ) -> [Line] {
    let largest = max(1, rows.map(\.value).max() ?? 0)
    let cells: [[Line]] = rows.map { label, value, figure in
      let eighths = value == 0 ? 0 : max(1, value * width * 8 / largest)
      let tip = eighths % 8 == 0 ? "" : String(Array("▏▎▍▌▋▊▉")[eighths % 8 - 1])
      return [label, Line(figure), Line(repeating: "█", eighths / 8, style) + Line(tip, style)]
    }
    return Table.lines(cells)
  }

  /// A part of a whole.
  package static func gauge(_ part: Int, of whole: Int) -> Line {
    let filled = part * 20 / max(whole, 1)
    return Line(repeating: "█", filled, Style(.green)) + Line(repeating: "░", 20 - filled, .dim)
  }

  /// One cell for each value.
  package static func sparkline(_ values: [Int]) -> String {
    let levels = Array("·▁▂▃▄▅▆▇█")
    let largest = max(1, values.max() ?? 0)
    return String(values.map { levels[($0 * 8 + largest - 1) / largest] })
  }
}
