import TransitBoard
import TransitHistory
import TransitJSON
import TransitModel
import TransitTerminal

extension Command {
  static let log = Command(
    name: "log", group: .look, summary: "Show who changed what, and when",
    details: """
      Lists the changes on the current branch, newest first. Edits that were committed with plain git are \
      included, and a task is followed through renumbering, renamed files and merges. On a terminal, long \
      output goes to git's pager.
      """,
    operands: [.optionalTask], options: [.since, .limit] + Option.scope + [.index],
    examples: ["transit log 42", "transit log --since yesterday -p website", "transit log --limit 20 --json"]
  ) { invocation, session in
    if invocation.has(.index) {
      try session.ask { $0.indexHistory() }
      return Output(json: [:], lines: [])
    }
    var query = Log.Query(task: try invocation.optionalTask())
    query.scope = invocation.scope
    query.since = try invocation.value(.since).map(session.calendar.start)
    query.limit = try invocation.count(.limit)
    let log = try session.ask { $0.log(query) }
    let lines = {
      LogView(times: session.environment.times, width: session.console.width).lines(
        for: log.entries, namingTasks: query.task == nil)
    }
    if log.isCut { session.console.warn(Log.cutNote) }
    if log.entries.isEmpty { session.console.advise("No committed change matches.") }
    var output = Output(json: JSON(log), lines: lines())
    output.isPaged = true
    return output
  }

  static let undo = Command(
    name: "undo", group: .change, summary: "Undo the last change that was made in this checkout",
    details: """
      Reverses the change with a new commit. Run it again to undo the change before. Later changes to other \
      fields are kept, but undo refuses if the same field has changed since. Undoing an add abandons the \
      task, or archives the project.
      """,
    options: [.skip, .force], examples: ["transit undo", "transit undo --skip 1"]
  ) { invocation, session in
    let count = try invocation.count(.skip) ?? 0
    let undo = try session.ask { $0.undo(.last(skipping: count), force: invocation.has(.force)) }
    return Output(
      json: JSON(undo),
      lines: [Line("Undid ", .bold) + "\(undo.subject.quoted):"]
        + SyncViews(session).lines(for: undo.recording).shortened(to: SyncViews.longestList).prefixed(
          by: "  "))
  }

  static let report = Command(
    name: "report", group: .look, summary: "Summarise finished work, waiting work and cycle time",
    details: """
      RANGE is a date range as in 'transit list --help', and defaults to \(Report.standardRange.rawValue). \
      For release notes, give two git tags, such as v1.0..v1.1. Cycle time runs from a task's first start \
      until it is done, and lead time from its creation. The lists of overdue, in-progress, waiting and \
      stale tasks show the present, whatever the range.
      """,
    operands: [.range], options: Option.scope + [.markdown],
    examples: ["transit report", "transit report last-month -p api", "transit report v1.0..v1.1 --markdown"]
  ) { invocation, session in
    let range = invocation.value(.range) ?? Report.standardRange.rawValue
    let report = try session.ask { $0.report(for: .typed(range), of: invocation.scope) }
    if report.isCut { session.console.warn(Log.cutNote) }
    let views = ReportViews(report: report, times: session.environment.times, width: session.console.width)
    return Output(json: JSON(report), lines: invocation.has(.markdown) ? views.markdown : views.lines)
  }
}

extension Operand {

  fileprivate static let range = Operand(name: "RANGE", isRequired: false, choices: DateRange.Relative.names)
}

extension Option {
  fileprivate static let index = Option(
    name: "index",
    help: "Only build the history index, which the first log otherwise builds in the background")
  fileprivate static let since = Option(
    name: "since", value: "WHEN", choices: DateRange.Relative.names,
    help: "Only changes since a date, a time, a duration such as 3d, or a name such as this-week")
  fileprivate static let skip = Option(
    name: "skip", value: "N", help: "Keep the last N changes, and undo the one before them")
  fileprivate static let force = Option(
    name: "force", help: "Go ahead even if it changes more than \(Undo.mostTasksUnforced) tasks")
  fileprivate static let markdown = Option(name: "markdown", help: "Print Markdown, to paste elsewhere")
}
