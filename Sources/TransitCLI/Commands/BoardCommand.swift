import TransitBoard
import TransitHTML
import TransitJSON
import TransitModel
import TransitSystem
import TransitTerminal
import TransitViews

extension Command {
  static let board = Command(
    name: "board", group: .look, summary: "Open the kanban board; plain 'transit' does too",
    details: """
      On a terminal, the board is interactive: press ? for its keys. Tasks that are ready for \
      implementation or for review come first in their column, and then the most recently moved. The last \
      column shows what was finished in the past \(Board.recentHours) hours.

      --print draws the cards that fit on the screen, and exits. Output to a pipe has every card, and its \
      width is $COLUMNS, or else \(widthInPipe).
      """,
    options: Option.scope + [.print, .html, .markdown, .linkBase],
    examples: [
      "transit", "transit board --print -p website -p api", "transit board --html board.html",
      "transit board --markdown > BOARD.md",
    ]
  ) { invocation, session in
    let console = session.console
    let query = invocation.scope
    if invocation.has(.markdown) || invocation.has(.linkBase) {
      return try markdown(for: invocation, in: session)
    }
    if let path = invocation.value(.html) { return try writePage(to: path, query: query, in: session) }
    if console.canFillScreen, !invocation.has(.print) {
      let board = try LiveBoard(service: session.silentService, query: query) { reference, client in
        _ = try Editor(console: console).revise(reference, using: client)
      }
      try board.run { console.tell([Line($0, .dim)]) }
      return Output(json: .null, lines: [])
    }
    let board = try session.ask { $0.board(matching: query) }
    let printed = PrintedBoard(
      board, width: console.width ?? console.requestedWidth ?? widthInPipe,
      height: console.height.map { max($0 - 6, 24) } ?? .max)
    return Output(json: JSON(board), lines: printed.lines)
  }

  private static func markdown(for invocation: Invocation, in session: Session) throws -> Output {
    guard invocation.has(.markdown), !invocation.has(.html) else {
      throw invocation.misuse(
        invocation.has(.markdown) ? "Choose --markdown or --html." : "--link-base needs --markdown.")
    }
    let (board, paths) = try session.ask { $0.boardWithPaths(matching: invocation.scope) }
    let base = invocation.value(.linkBase) ?? ""
    guard !base.contains(where: { $0.isWhitespace || "()<>".contains($0) }) else {
      throw invocation.misuse("--link-base needs a URL without spaces or brackets, not \(base.quoted).")
    }
    let page = MarkdownBoard(board: board, links: paths.mapValues { Path.join(base, $0.percentEncoded) }).text
    return output(of: page, as: "markdown", in: session)
  }

  private static func writePage(to path: String, query: TaskQuery, in session: Session) throws
    -> Output
  {
    let board = try session.ask { $0.boardInFull(matching: query) }
    let environment = session.environment
    let page = BoardPage(board, now: environment.now, zone: environment.zone).text
    if path == "-" { return output(of: page, as: "html", in: session) }
    try Path.write(Array(page.utf8), to: path)
    return Output(json: ["path": .string(path)], lines: ["Wrote \(path)."])
  }

  private static func output(of page: String, as key: String, in session: Session) -> Output {
    session.console.wantsJSON
      ? Output(json: [key: .string(page)], lines: []) : Output(document: Array(page.utf8))
  }

  private static let widthInPipe = 120
}

extension Option {
  fileprivate static let markdown = Option(
    name: "markdown", help: "Print it as Markdown, with links to the tasks' files")
  fileprivate static let linkBase = Option(
    name: "link-base", value: "URL",
    help: "With --markdown, the URL to put before each file's path in the repository")
  fileprivate static let html = Option(
    name: "html", value: "FILE", help: "Write it as one read-only web page; - is standard output")
  fileprivate static let print = Option(name: "print", help: "Print the board once, even on a terminal")
}
