import TransitBase
import TransitModel
import TransitStore
import TransitSync
import TransitTerminal

/// What `status` prints.
struct StatusView {
  private let tasks: TaskViews
  private let syncViews: SyncViews

  init(_ session: Session) {
    tasks = TaskViews(session)
    syncViews = SyncViews(session)
  }

  func lines(for status: SyncStatus) -> [Line] {
    let times = tasks.times
    let distance =
      !status.isPublished
      ? "not pushed yet"
      : status.ahead + status.behind == 0 ? "level" : "\(status.ahead) ahead, \(status.behind) behind"
    let failure = status.lastFailure.map {
      [Line("failed " + times.timeAndAge($0.time), Style(.red))]
        + [Line](text: $0.message, width: valueWidth)
    }
    return Table.fields([
      ("Tracker", [Line(status.path)]),
      ("Remote", [Line(status.remote ?? "none") + Line(" (sync \(status.mode.rawValue))", .dim)]),
      (
        "Branch",
        [Line(status.branch ?? "detached HEAD") + Line(status.upstream.map { ": \(distance) (\($0))" } ?? "")]
      ),
      ("Pushes to", status.destination.map { [Line($0)] } ?? []),
      (
        "Counter",
        [
          Line(status.nextNumber.map { "next is T-\($0)" } ?? "not seen here yet")
            + Line(" (\(status.counterRef))", .dim)
        ]
      ),
      (
        "Provisional",
        shortened(status.provisional.map { $0.handleLabel + "  \($0.name)" }, otherwise: "none")
      ),
      ("Uncommitted", shortened(status.uncommitted.map { Line($0) }, otherwise: "none")),
      (
        "Left out",
        status.leftOut.map { Line($0.path) + Line(" (\($0.reason.explanation))", .dim) }.shortened(
          to: SyncViews.longestList)
      ),
      ("Late edits", lateEdits(in: status)),
      ("Last sync", [Line(status.lastSync.map(times.timeAndAge) ?? "never")]),
      ("Last try", failure ?? []),
      ("Set-up", status.problems.isEmpty ? ["no problems"] : status.problems.flatMap(lines)),
    ])
  }

  private func lines(for problem: SetUpProblem) -> [Line] {
    [Line](text: problem.cause, Style(.red), width: valueWidth)
      + [Line](text: problem.remedy.shellText, width: valueWidth.map { $0 - 2 }).prefixed(by: "  ")
  }

  /// What the widest label leaves for a value.
  private var valueWidth: Int? { tasks.textWidth.map { $0 - "Uncommitted  ".count } }

  private func lateEdits(in status: SyncStatus) -> [Line] {
    let place = status.formerPlace
    if place.isEmpty { return [] }
    let remedy: Action = status.placement == .branch ? .migrateToBranch : .migrateToTree
    let uncommitted: [Line] =
      place.uncommitted.isEmpty ? [] : ["not committed: \(place.uncommitted.listedBriefly)"]
    return place.branches.map(syncViews.line(for:)).shortened(to: SyncViews.longestList) + uncommitted + [
      Line("Fold them in: " + remedy.shellWords, .dim)
    ]
  }

  private func shortened(_ lines: [Line], otherwise empty: Line) -> [Line] {
    lines.isEmpty ? [empty] : lines.shortened(to: SyncViews.longestList)
  }
}
