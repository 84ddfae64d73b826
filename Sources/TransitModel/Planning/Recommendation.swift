import TransitBase

/// A task that could be started now, and why it stands where it does.
package struct Recommendation: Sendable {
  package static let unstarted = Status.allCases.filter { $0.column.rawValue < Column.inProgress.rawValue }

  package let task: TaskSummary
  package let reason: String

  /// The best first: ready for implementation, then what is due by today, then by priority, due day and age.
  ///
  /// - Parameter status: The status in which a task is to be had, which need not be its file's; nil if it is not to be had.
  package static func ranking(
    _ tasks: [TaskSummary], calendar: DateRange.Calendar, status: (TaskSummary) -> Status?
  ) -> [Recommendation] {
    let today = calendar.today
    func rank(_ task: TaskSummary) -> (Int, Int, Int, Int, Timestamp) {
      (
        status(task) == .readyForImplementation ? 0 : 1, task.plan.due ?? .someday <= today ? 0 : 1,
        task.plan.priority?.position ?? .max,
        task.plan.due?.daysSince1970 ?? .max, task.created
      )
    }
    return tasks.filter { status($0) != nil }.map { ($0, rank($0)) }.sorted { $0.1 < $1.1 }.map { task, _ in
      let age = today.daysSince1970 - calendar.zone.day(of: task.created).daysSince1970
      let reasons = [
        status(task) == .readyForImplementation ? "ready for implementation" : nil,
        status(task) == task.status ? nil : "its claim has ended",
        task.plan.priority.map { "\($0.rawValue) priority" }, task.plan.due?.asDeadline(today: today),
        task.plan.blockers.isEmpty ? nil : "no longer blocked",
      ].compactMap { $0 }
      let fallback = age <= 0 ? "added today" : "added \(age.counting("day")) ago"
      return Recommendation(task: task, reason: reasons.isEmpty ? fallback : reasons.joined(separator: ", "))
    }
  }
}
