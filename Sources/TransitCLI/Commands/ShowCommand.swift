import TransitBoard
import TransitHistory
import TransitJSON
import TransitViews

extension Command {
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
      json: JSON(detail).adding(JSON(history, at: session.environment.now)),
      lines: [
        sheet(), HistorySheet(history, times: session.environment.times).lines(width: session.console.width),
      ].spaced)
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
