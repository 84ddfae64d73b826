import TransitBase
import TransitModel
import TransitStore
import TransitSync
import TransitTerminal

/// What `sync`, `status` and `commit` print.
struct SyncViews {
  static let longestList = 20

  private let session: Session
  private let tasks: TaskViews

  init(_ session: Session) {
    self.session = session
    tasks = TaskViews(session)
  }

  func lines(for recording: RecordedChanges) -> [Line] {
    recording.tasks.map(line)
      + recording.deleted.map { $0.handleLabel + ": deleted" + Line("  " + $0.name, .dim) }
      + recording.others.map { "\($0.name): \($0.summary)" }
  }

  func lines(for changes: [TaskChange]) -> [Line] { changes.map(line) }

  func lines(for losses: [SyncLoss]) -> [Line] {
    section(
      "Changed on both sides", losses.map { Line($0.owner, .bold) + " \($0.loss.description.excerpt(200))" },
      limit: .max)
  }

  /// The steps that a sync has taken so far.
  func progress(of report: SyncReport) -> [Line] {
    section("Committed", lines(for: report.recorded)) + section("Received", report.received.map(line))
      + lines(for: report.losses)
      + section("Numbered", report.numbered.map(line), limit: .max)
      + section("Closed by merged commits", report.closed.map(line), limit: .max)
      + section("Sent", report.sent.map(line))
  }

  func lines(for report: SyncReport) -> [Line] {
    let counts = [(report.commitsReceived, "in"), (report.commitsSent, "out")].filter { $0.0 > 0 }.map {
      "\($0.counting("commit")) \($1)"
    }
    let places = [report.upstream, report.destination].compactMap { $0 }.listed("and")
    let idle =
      report.createdBranch
      ? "Created \(report.destination ?? report.upstream)." : "Up to date with \(places)."
    let summary =
      counts.isEmpty
      ? idle
      : "Synced with \(places): \(counts.joined(separator: ", "))."
    let held: [Line] =
      report.commitsHeld == 0
      ? [] : ["\(report.commitsHeld.counting("commit")) of code not pushed; --with-code would."]
    return progress(of: report) + [Line(summary)] + held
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
          to: Self.longestList)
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

  func line(for edits: LateEdits.OnBranch) -> Line {
    let parts = [(edits.changed, "changed"), (edits.deleted, "deleted")].filter { !$0.0.isEmpty }
    return Line(edits.branch, .bold) + ": "
      + Line(parts.map { "\($1) \($0.listedBriefly)" }.joined(separator: "; "))
  }

  private func lateEdits(in status: SyncStatus) -> [Line] {
    let place = status.formerPlace
    if place.isEmpty { return [] }
    let remedy: Action = status.placement == .branch ? .migrateToBranch : .migrateToTree
    let uncommitted: [Line] =
      place.uncommitted.isEmpty ? [] : ["not committed: \(place.uncommitted.listedBriefly)"]
    return place.branches.map(line).shortened(to: Self.longestList) + uncommitted + [
      Line("Fold them in: " + remedy.shellWords, .dim)
    ]
  }

  private func line(_ change: TaskChange) -> Line { tasks.outcome(change, otherwise: change.summary) }

  private func section(_ title: String, _ lines: [Line], limit: Int = longestList) -> [Line] {
    .section(title, lines.shortened(to: limit))
  }

  private func shortened(_ lines: [Line], otherwise empty: Line) -> [Line] {
    lines.isEmpty ? [empty] : lines.shortened(to: Self.longestList)
  }
}
