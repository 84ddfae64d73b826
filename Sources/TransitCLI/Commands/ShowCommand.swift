import TransitBoard
import TransitHistory
import TransitJSON
import TransitService
import TransitTerminal
import TransitViews

extension Command {
  static let show = Command(
    name: "show", group: .look, summary: "Show one task in full",
    details:
      "Shows the task's fields, description and comments. Also lists its subtasks, the tasks that it blocks, and the tasks that mention it.",
    operands: [.task], options: [.history, .links],
    examples: ["transit show 42", "transit show 42 --history", "transit show 3f2a9c1e --json"]
  ) { invocation, session in
    let reference = try invocation.task()
    let width = session.console.width
    func sheet(_ task: ShownTask) -> [Line] { TaskSheet(task, in: session.environment).lines(width: width) }
    let task = try session.ask { $0.task(reference, scanningForLinks: invocation.has(.links)) }
    func json() -> JSON { JSON(task.detail).adding(JSON(task.backlinks)) }
    guard invocation.has(.history) else { return Output(json: json(), lines: sheet(task)) }
    let history = try session.ask { $0.history(of: reference) }.history
    var output = Output(
      json: json().adding(JSON(history, at: session.environment.now)),
      lines: [sheet(task), HistorySheet(history, times: session.environment.times).lines(width: width)].spaced
    )
    output.isPaged = true
    return output
  }

}

extension Option {
  fileprivate static let links = Option(
    name: "links", help: "Search every file for links to the task, including uncommitted edits")
  fileprivate static let history = Option(
    name: "history",
    help:
      "Also show its time in each status, its status before it was abandoned, the commits that mention it, and its changes"
  )
}
