import TransitBoard
import TransitHistory
import TransitJSON
import TransitModel
import TransitTerminal

extension Command {
  static let log = Command(
    name: "log", group: .look, summary: "Show who changed what, and when",
    details: """
      Newest first, for the current branch. It compares the files, so edits committed with plain git show too, and it \
      follows a task through new numbers, new file names and merges. On a terminal, long output goes to git's pager.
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
    name: "undo", group: .change, summary: "Take back the last change that was made here",
    details: """
      It makes a new commit; run it again for the change before. Later changes to other fields stay, and it refuses \
      if the same field has changed since. A new task is abandoned, and a new project is archived.
      """,
    options: [.skip, .force], examples: ["transit undo", "transit undo --skip 1"]
  ) { invocation, session in
    let count = try invocation.count(.skip) ?? 0
    let undo = try session.ask { $0.undo(.last(skipping: count), force: invocation.has(.force)) }
    return Output(
      json: JSON(undo),
      lines: [Line("Undid ", .bold) + "\(undo.subject.quoted):"]
        + SyncViews(session).lines(for: undo.recording).shortened(to: 20).prefixed(by: "  "))
  }

  static let report = Command(
    name: "report", group: .look, summary: "Sum up what was finished, what waits, and the pace",
    details: """
      RANGE is as for list, and \(Report.standardRange.rawValue) by default. It may also be two git tags, for release notes. Cycle time runs from a task's first start to done, \
      and lead time from its creation. What is overdue, is in progress, waits or has not moved is as of now.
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
    name: "index", help: "Only index the history now, as a first log does in the background")
  fileprivate static let since = Option(
    name: "since", value: "WHEN", choices: DateRange.Relative.names,
    help: "Only from then on: a day, a time, a length such as 3d, or a name such as this-week")
  fileprivate static let skip = Option(name: "skip", value: "N", help: "Leave the last N changes standing")
  fileprivate static let force = Option(
    name: "force", help: "Go ahead even if it changes more than \(Undo.mostTasksUnforced) tasks")
  fileprivate static let markdown = Option(name: "markdown", help: "Print Markdown, to paste elsewhere")
}
