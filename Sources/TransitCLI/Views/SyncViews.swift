import TransitBase
import TransitModel
import TransitStore
import TransitSync
import TransitTerminal

/// What `sync` and `commit` print.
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

  func line(for edits: LateEdits.OnBranch) -> Line {
    let parts = [(edits.changed, "changed"), (edits.deleted, "deleted")].filter { !$0.0.isEmpty }
    return Line(edits.branch, .bold) + ": "
      + Line(parts.map { "\($1) \($0.listedBriefly)" }.joined(separator: "; "))
  }

  private func line(_ change: TaskChange) -> Line { tasks.outcome(change, otherwise: change.summary) }

  private func section(_ title: String, _ lines: [Line], limit: Int = longestList) -> [Line] {
    .section(title, lines.shortened(to: limit))
  }
}
