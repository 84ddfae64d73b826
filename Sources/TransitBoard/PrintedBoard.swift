import TransitModel
import TransitTerminal

/// The board as lines to print once: five columns side by side, or one below another where they cannot fit.
package struct PrintedBoard: Sendable {
  private static let narrowestColumn = 14
  private static let widestColumn = 44

  private let board: Board
  private let width: Int
  private let height: Int

  /// - Parameter height: The most lines of cards in a column; the cards that do not fit are counted.
  package init(_ board: Board, width: Int, height: Int = .max) {
    self.board = board
    self.width = max(width, Self.narrowestColumn)
    self.height = height
  }

  package var lines: [Line] {
    let notes = footnotes.flatMap { [Line](text: $0, .dim, width: width) }
    return headerLines + columnLines + (notes.isEmpty ? [] : [""] + notes)
  }

  private var columnLines: [Line] {
    let count = board.columns.count
    let columnWidth = min((width - (count - 1)) / count, Self.widestColumn)
    guard columnWidth >= Self.narrowestColumn else {
      return Array(board.columns.map { lines(of: $0, width: width) }.joined(separator: [""]))
    }
    let columns = board.columns.parallelMap { lines(of: $0, width: columnWidth) }
    return (0..<(columns.map(\.count).max() ?? 0)).parallelMapInRuns { row in
      var line = Line(reserving: width)
      for (index, cards) in columns.enumerated() where row < cards.count {
        line.pad(to: index * (columnWidth + 1))
        line += cards[row]
      }
      return line
    }
  }

  private func lines(of cards: Board.ColumnTasks, width: Int) -> [Line] {
    let style = cards.column.plainStatus.style
    let count = " \(cards.tasks.count)"
    let title = (cards.column.name + count).cells <= width ? cards.column.name : cards.column.shortName
    var lines = [
      Line(title, Style(style.ink, isBold: true)) + Line(count, .dim), Line(repeating: "─", width, style),
    ]
    lines.reserveCapacity(min(cards.tasks.count * 6, height))
    if cards.tasks.isEmpty {
      return lines + [Line](text: Self.emptyAdvice(for: cards.column), .dim, width: width)
    }
    let firstAbandoned = cards.tasks.firstIndex { $0.status == .abandoned }
    for (index, task) in cards.tasks.enumerated() {
      let top = lines.count
      if index == firstAbandoned, !board.isSorted {
        lines.append(Card.abandonedRule(width: width))
      }
      Card(task, on: board, width: width).draw(into: &lines)
      guard lines.count > height else { continue }
      let command = cards.column == .finished ? "transit list --all" : "transit list"
      return lines[..<top]
        + [Line](text: "+ \(cards.tasks.count - index) more:\n\(command)", .dim, width: width)
    }
    return lines
  }

  private static func emptyAdvice(for column: Column) -> String {
    switch column {
    case .idea: "No ideas.\ntransit add NAME"
    case .planning: "No tasks.\ntransit move TASK plan"
    case .spec: "No tasks.\ntransit move TASK spec"
    case .inProgress: "No tasks.\ntransit start TASK"
    case .finished: "No tasks.\ntransit done TASK"
    }
  }

  private var headerLines: [Line] {
    let projects =
      Line("\(board.filter.count.counting("project")): ", .dim) + board.filter.map(\.label).joined(by: ", ")
    let parts = (board.filter.isEmpty ? [] : [projects]) + board.attentionLabels
    return parts.isEmpty ? [] : [parts.joined(by: Line(" · ", .dim)).truncated(to: width), ""]
  }

  private var footnotes: [String] {
    let filter = board.filter.map { " -p " + $0.key.shellWord }.joined()
    var notes: [String] = []
    if board.projects.all.isEmpty {
      notes.append("There is no project yet. " + ProjectCatalog.creationAdvice.shellText)
    } else if board.isEmpty, board.isNarrowed {
      notes.append("No task on the board matches.")
    } else if board.isEmpty, board.snoozedCount == 0 {
      notes.append(
        "The board is empty. Add a task: transit add NAME" + (board.filter.count == 1 ? filter : ""))
    }
    if board.olderCount > 0, board.isNarrowed {
      notes.append(
        "\(board.olderCount.counting("older finished task")) not shown: use this query with transit list --all"
      )
    } else if board.olderCount > 0 {
      notes.append(
        "\(board.olderCount.counting("older finished task")): transit list -s done -s abandoned" + filter)
    }
    return notes
  }
}
