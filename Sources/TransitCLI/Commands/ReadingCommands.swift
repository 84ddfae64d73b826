import TransitAPI
import TransitBoard
import TransitHTML
import TransitHistory
import TransitModel
import TransitSystem
import TransitTerminal
import TransitTracker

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
    let (console, filter) = (session.console, invocation.projectFilter)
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

  static let list = Command(
    name: "list", group: .look, summary: "List and search tasks",
    details: """
      Shows open tasks, unless --all, --status or --completed says otherwise. Every WORD must occur in the name, \
      description or comments, in any case.

      RANGE is \(DateRange.Relative.names.joined(separator: ", ")), a day (YYYY-MM-DD), or FROM..TO with either end \
      optional. Days are local, and both ends count.
      """,
    operands: [.searchWords], options: Option.filters + [.all, .sort, .limit],
    examples: [
      "transit list", "transit list login -t bug", "transit list -s ready-for-review",
      "transit list --completed last-week",
      "transit list -m git.branch=fix/login --all --json",
    ]
  ) { invocation, session in
    let tracker = try session.tracker()
    let (tasks, projects) = try tracker.tasks(matching: invocation.query(in: tracker.calendar))
    if tasks.isEmpty { session.console.advise(invocation.adviceOnEmptyList(projects: projects)) }
    return Output(
      json: JSON(summaries: tasks, projects: projects),
      lines: TaskViews(session).list(
        tasks, projects: projects,
        dependencies: tasks.contains(where: \.hasExtras) ? try tracker.dependencies() : nil))
  }

  static let show = Command(
    name: "show", group: .look, summary: "Show one task in full", operands: [.task], options: [.history],
    examples: ["transit show 42", "transit show 42 --history", "transit show 3f2a9c1e --json"]
  ) { invocation, session in
    let tracker = try session.tracker()
    let detail = try tracker.task(invocation.task())
    let sheet = { TaskSheet(detail, in: tracker).lines(width: session.console.width) }
    guard invocation.has(.history) else { return Output(json: JSON(detail), lines: sheet()) }
    let history = try TaskHistory(of: detail, in: tracker)
    var output = Output(
      json: JSON(detail).adding(JSON(history, at: session.surroundings.now)),
      lines: [
        sheet(), HistorySheet(history, times: session.surroundings.times).lines(width: session.console.width),
      ].spaced)
    output.isPaged = true
    return output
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

extension Operand {
  static let searchWords = Operand(name: "WORD", isRequired: false, repeats: true)
}

extension Option {
  static let projectFilter = Option(
    name: "project", letter: "p", value: "PROJECT", repeats: true, help: "Only these projects")
  static let statusFilter = Option(
    name: "status", letter: "s", value: "STATUS", repeats: true, help: "Only these statuses")
  static let typeFilter = Option(
    name: "type", letter: "t", value: "TYPE", repeats: true, help: "Only these types")
  static let metadataFilter = Option(
    name: "metadata", letter: "m", value: "KEY[=VALUE]", repeats: true,
    help: "Only tasks with this key, or this value for it")
  static let completed = Option(
    name: "completed", value: "RANGE", help: "Only tasks done or abandoned in RANGE")
  static let changed = Option(
    name: "changed", value: "RANGE", help: "Only tasks whose status last changed in RANGE")
  static let filters: [Option] =
    [
      .projectFilter, .statusFilter, .typeFilter, .metadataFilter, .completed, .changed,
    ] + planFilters

  fileprivate static let history = Option(
    name: "history",
    help:
      "Add its time in each status, what it was abandoned from, the commits that mention it, and its changes")
  fileprivate static let html = Option(
    name: "html", value: "FILE", help: "Write it as one read-only web page; - is standard output")
  fileprivate static let print = Option(name: "print", help: "Print the board once, even on a terminal")
  static let all = Option(name: "all", help: "Include finished tasks and archived projects")
  static let sort = Option(
    name: "sort", value: "KEY", help: "Order by \(TaskOrder.names.listed("or")); times run newest first")
  static let limit = Option(name: "limit", value: "N", help: "Show at most N")
}

extension Invocation {
  var projectFilter: [ProjectReference] { values(.projectFilter).map(ProjectReference.typed) }

  func query(in calendar: DateRange.Calendar) throws -> TaskQuery {
    var query = TaskQuery()
    query.content.search(for: values(.searchWords).joined(separator: " "))
    query.projects = projectFilter
    query.statuses = try keywords(.statusFilter)
    query.types = try keywords(.typeFilter)
    query.content.metadata = values(.metadataFilter).map {
      ($0.cut(at: "=")?.before ?? $0, $0.cut(at: "=")?.after)
    }
    query.completed = try value(.completed).map { try DateRange(typed: $0, in: calendar) }
    query.changed = try value(.changed).map { try DateRange(typed: $0, in: calendar) }
    try fill(&query.plan, in: calendar)
    query.prefersOpen = !has(.all)
    query.order = try value(.sort).map(TaskOrder.init(typed:)) ?? .number
    query.limit = try count(.limit)
    return query
  }

  fileprivate func adviceOnEmptyList(projects: ProjectCatalog) -> String {
    if projects.all.isEmpty { return "No tasks, and no project yet. " + ProjectCatalog.creationAdvice }
    let onlyOpen = ![.all, .statusFilter, .completed].contains(where: has)
    guard Option.filters.contains(where: has) || !values(.searchWords).isEmpty else {
      return "No \(onlyOpen ? "open " : "")tasks. Add one: transit add NAME"
    }
    return onlyOpen ? "No open task matches. To search finished ones too, add --all." : "No task matches."
  }
}
