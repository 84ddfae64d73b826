import TransitBase
import TransitModel

/// One row of a task's detail, made from a field of its plan.
package struct Fact: Sendable {
  package enum Content: Sendable {
    case text(String, Tone)
    /// A day, with a badge if it is a deadline that is near or past.
    case day(Day, Badge?)
    /// Another task, and its summary if it is in this checkout.
    case task(Blocker, TaskSummary?)
  }

  /// Empty for each row of a field but its first.
  package let title: String
  package let content: Content

  package static func all(for task: TaskSummary, today: Day, dependencies: Dependencies) -> [Fact] {
    Plan.Field.allCases.flatMap { field in
      contents(for: field, of: task, today: today, dependencies: dependencies).enumerated().map {
        row, content in
        Fact(title: row == 0 ? field.descriptor.title : "", content: content)
      }
    }
  }

  private static func contents(
    for field: Plan.Field, of task: TaskSummary, today: Day, dependencies: Dependencies
  ) -> [Content] {
    let values = task.plan[field]
    switch field.kind {
    case .word, .line:
      return values.map { .text($0.description, field.tone(of: $0) ?? .plain) }
    case .tags:
      return task.plan.text(of: field).map { [.text($0, .plain)] } ?? []
    case .day:
      let deadline = field == .due ? Badge.deadline(of: task, today: today) : nil
      return values.compactMap(\.day).map { .day($0, deadline?.tone == .plain ? nil : deadline) }
    case .tasks:
      return values.compactMap(\.task).map { .task($0, dependencies[$0]) }
    }
  }
}
