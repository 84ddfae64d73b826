import TransitHistory
import TransitJSON
import TransitModel
import TransitViews

extension Operation {
  static let getTaskHistory = Operation(
    name: "get_task_history",
    summary: "Read who changed a task and when, its time in each status, and the commits that mention it.",
    fields: Input.taskFields, output: .history
  ) { input, tracker in
    let detail = try tracker.task(input.task())
    return JSON(identity: detail.task.summary).adding(
      JSON(try TaskHistory(of: detail, in: tracker), at: tracker.environment.now))
  }

  static let getReport = Operation(
    name: "get_report",
    summary:
      "Report what was finished in a range (this week by default), what waits or is stale, and cycle time.",
    fields: Input.projectFields + [.init("range", Input.dateFilter)], output: .report
  ) { input, tracker in
    let range =
      try input.dateRange("range", in: tracker.calendar)
      ?? DateRange(Report.standardRange, in: tracker.calendar)
    return JSON(try Report(for: range, projects: input.project().map { [$0] } ?? [], in: tracker))
  }
}
