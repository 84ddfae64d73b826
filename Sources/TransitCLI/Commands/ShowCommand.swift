import TransitBoard
import TransitHistory
import TransitJSON
import TransitService
import TransitTerminal
import TransitViews

extension Command {
  static let show = Command(
    name: "show", group: .look, summary: "Show one task in full", operands: [.task], options: [.history],
    examples: ["transit show 42", "transit show 42 --history", "transit show 3f2a9c1e --json"]
  ) { invocation, session in
    let reference = try invocation.task()
    let width = session.console.width
    func sheet(_ task: ShownTask) -> [Line] { TaskSheet(task, in: session.environment).lines(width: width) }
    guard invocation.has(.history) else {
      let task = try session.ask { $0.task(reference) }
      return Output(json: JSON(task.detail), lines: sheet(task))
    }
    let (task, history) = try session.ask { $0.history(of: reference) }
    var output = Output(
      json: JSON(task.detail).adding(JSON(history, at: session.environment.now)),
      lines: [sheet(task), HistorySheet(history, times: session.environment.times).lines(width: width)].spaced
    )
    output.isPaged = true
    return output
  }

}

extension Option {
  fileprivate static let history = Option(
    name: "history",
    help:
      "Add its time in each status, what it was abandoned from, the commits that mention it, and its changes")
}
