import TransitModel
import TransitTerminal

extension Lanes {
  /// The headings, the cards, and a row that says what is out of view. Only the cards in view are drawn.
  var lines: [Line] {
    let columns = visible.map(lines(ofLane:))
    return (0..<Self.top + height + 1).map { row in columns.map { $0[row].padded(to: width) }.joined(by: " ")
    }
  }

  private func lines(ofLane lane: Int) -> [Line] {
    var cards = [Line]()
    var next = firstCard[lane]
    var shown = 0
    while next < tasks[lane].count, cards.count < height {
      cards += lines(ofCard: next, in: lane)
      next += 1
      if cards.count <= height { shown += 1 }
    }
    if tasks[lane].isEmpty { cards = [Line](text: emptyAdvice(for: lane), .dim, width: width) }
    let notes = [
      (firstCard[lane], "above"), (tasks[lane].count - firstCard[lane] - shown, "below"),
      (lane == tasks.count - 1 ? older.count : 0, "older (o)"),
    ]
    let footer = Line(notes.filter { $0.0 > 0 }.map { "\($0) \($1)" }.joined(separator: " · "), .dim)
      .truncated(to: width)
    let isLit = drag?.target == lane && lane != column
    let rule = Line(
      repeating: isLit ? "▼" : lane == column ? "━" : "─", width, Column.allCases[lane].plainStatus.style)
    return [visible.count == 1 ? tabStrip : heading(of: lane, isLit: isLit), rule]
      + (cards + repeatElement("", count: height)).prefix(height) + [footer]
  }

  private func emptyAdvice(for lane: Int) -> String {
    if isFiltered { return "No match.\nesc clears the filter" }
    return lane == 0 || tasks.allSatisfy(\.isEmpty)
      ? "No tasks.\na adds one" : "No tasks.\n\(lane + 1) moves a card here"
  }

  private func heading(of lane: Int, isLit: Bool) -> Line {
    let column = Column.allCases[lane]
    // An arrow at either edge counts the cards that lie beyond it.
    let before =
      lane == visible.lowerBound && lane > 0 ? "‹\(tasks[..<lane].reduce(0) { $0 + $1.count }) " : ""
    let after =
      lane == visible.upperBound - 1 && lane < tasks.count - 1
      ? "\(tasks[(lane + 1)...].reduce(0) { $0 + $1.count })›" : ""
    let title =
      Line(before, .dim)
      + Line(column.name, Style(column.plainStatus.style.ink, isBold: true, isInverse: isLit))
    return (title + Line(" \(tasks[lane].count)", .dim)).padded(to: width - after.count) + Line(after, .dim)
  }

  private var tabStrip: Line {
    tabs.enumerated().reduce(into: Line("")) { strip, item in
      let isCurrent = item.offset == column
      let isLit = drag?.target == item.offset && item.offset != column
      let text =
        isLit ? "▼\(item.element.label)▼" : isCurrent ? "[\(item.element.label)]" : " \(item.element.label) "
      strip += Line(
        text, Style(Column.allCases[item.offset].plainStatus.style.ink, isBold: isCurrent, isInverse: isLit))
    }
  }
}
