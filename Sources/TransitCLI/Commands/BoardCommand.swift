import TransitBoard
import TransitHTML
import TransitJSON
import TransitModel
import TransitSystem
import TransitViews

extension Command {
  static let board = Command(
    name: "board", group: .look, summary: "Open the kanban board; plain 'transit' does too",
    details: """
      Handoff tasks come first in their column, then the most recently moved. The last column shows what was \
      finished in the past \(Board.recentHours) hours. On a terminal it is live: press ? for its keys. --print draws the cards that fit once; a pipe \
      gets all, at the width in COLUMNS or \(widthInPipe).
      """,
    options: [.projectFilter, .print, .html],
    examples: ["transit", "transit board --print -p website -p api", "transit board --html board.html"]
  ) { invocation, session in
    let console = session.console
    let filter = invocation.projectFilter
    if let path = invocation.value(.html) { return try writePage(to: path, filter: filter, in: session) }
    if console.canFillScreen, !invocation.has(.print) {
      try LiveBoard(tracker: session.tracker(), filter: filter) { reference, tracker in
        _ = try Editor(console: console).revise(reference, in: tracker)
      }.run()
      return Output(json: .null, lines: [])
    }
    let board = try session.tracker().board(filter: filter)
    let printed = PrintedBoard(
      board, width: console.width ?? console.requestedWidth ?? widthInPipe,
      height: console.height.map { max($0 - 6, 24) } ?? .max)
    return Output(json: JSON(board), lines: printed.lines)
  }

  private static func writePage(to path: String, filter: [ProjectReference], in session: Session) throws
    -> Output
  {
    let tracker = try session.tracker()
    let page = Array(try BoardPage(tracker.board(filter: filter), in: tracker).text.utf8)
    if path == "-" { return Output(document: page) }
    try Path.write(page, to: path)
    return Output(json: ["path": .string(path)], lines: ["Wrote \(path)."])
  }

  private static let widthInPipe = 120
}

extension Option {
  fileprivate static let html = Option(
    name: "html", value: "FILE", help: "Write it as one read-only web page; - is standard output")
  fileprivate static let print = Option(name: "print", help: "Print the board once, even on a terminal")
}
