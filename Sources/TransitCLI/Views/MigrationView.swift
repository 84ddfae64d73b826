import TransitMigration
import TransitTerminal

/// What `migrate` prints.
struct MigrationView {
  let report: MigrationReport
  let isDryRun: Bool
  let syncViews: SyncViews

  var lines: [Line] {
    let isToBranch = report.placement == .branch
    guard !report.isEmpty else {
      return [
        "The tracker is \(isToBranch ? "on \(report.branch)" : "with the code"), and no task edits are left to merge."
      ]
    }
    let move =
      "the tracker, with its history, \(isToBranch ? "to" : "back from") the branch \(report.branch)."
    let commit =
      isToBranch
      ? "the marker to the current branch, in place of the task files." : "the tasks to the current branch."
    let steps: [[Line]] = [
      report.isMove ? [step("Moved", "Would move", move)] : [],
      .section(isDryRun ? "Would merge" : "Merged", report.folded.map(syncViews.line)),
      .section(
        isDryRun ? "Would move uncommitted edits" : "Moved uncommitted edits",
        report.uncommitted.map { Line($0) }),
      .section("Left out", report.skipped.map { Line($0) }),
      syncViews.lines(for: report.losses),
      report.changesCode ? [step("Committed", "Would commit", commit)] : [],
    ]
    return [Array(steps.joined()), advice.map { Line($0) }].spaced
  }

  private func step(_ done: String, _ planned: String, _ rest: String) -> Line {
    "\(isDryRun ? planned : done) \(rest)"
  }

  private var advice: [String] {
    guard report.placement == .branch else {
      return isDryRun ? [] : ["Share it soon, since other clones are told of the move at once: transit sync"]
    }
    let notes = [
      report.folded.contains { !$0.deleted.isEmpty }
        ? "Tasks that a branch deleted were kept. Abandon any that you do not want." : nil,
      report.folded.isEmpty
        ? nil
        : "If such a branch conflicts over a task file, git rm that file: its edits have been merged already.",
      report.isMove
        ? "To finish tasks by 'Fixes T-42', set 'close-on-merge: true' in .transit/live/config.yml." : nil,
      isDryRun ? nil : "To share it: transit sync" + (report.changesCode ? ", and then git push" : ""),
    ]
    return notes.compactMap { $0 }
  }
}
