import TransitBase
import TransitModel

/// One row of a task's detail, in no medium.
package struct Fact: Sendable {
  package enum Content: Sendable {
    case text(String, Tone)
    case status(DatedStatus)
    case claim(Claim)
    case type(TaskType)
    case project(Project)
    case time(Timestamp)
    /// A day, with a badge if it is a deadline that is near or past.
    case day(Day, Badge?)
    /// Another task, and its summary if it is in this checkout.
    case task(TaskLink, TaskSummary?)
  }

  /// Empty for each row of a field but its first.
  package let title: String
  package let content: Content

  /// A task's rows, in order. What is not set has none.
  package static func all(
    for task: TaskSummary, in project: Project, today: Day, dependencies: Dependencies,
    backlinks: Backlinks = Backlinks()
  )
    -> [Fact]
  {
    let leading: [(title: String, contents: [Content?])] = [
      ("Status", [.status(task.datedStatus)]), ("Claim", [task.claim.map(Content.claim)]),
      ("Type", [.type(task.type)]), ("Project", [.project(project)]),
    ]
    let planned: [(title: String, contents: [Content?])] = Plan.Field.allCases.map {
      ($0.descriptor.title, contents(for: $0, of: task, today: today, dependencies: dependencies))
    }
    let naming: [(title: String, contents: [Content?])] = [
      ("Subtasks", [count(task.subtasks)] + backlinks.subtasks.map(row)),
      ("Blocks", backlinks.blocked.map(row)), ("Mentioned in", backlinks.mentioning.map(row)),
      ("Checklist", [count(task.checklist)]),
    ]
    let trailing: [(title: String, contents: [Content?])] = [
      ("Created", [.time(task.created)]), ("Completed", [task.completed.map(Content.time)]),
      ("UUID", [.text(task.uuid.description, .plain)]),
    ]
    return (leading + planned + naming + trailing).flatMap { title, contents in
      contents.compactMap { $0 }.enumerated().map { Fact(title: $0 == 0 ? title : "", content: $1) }
    }
  }

  private static func row(for task: TaskSummary) -> Content { .task(TaskLink(task), task) }

  private static func count(_ progress: Progress) -> Content? {
    progress.isEmpty ? nil : .text("\(progress) done", progress.openCount == 0 ? .complete : .plain)
  }

  private static func contents(
    for field: Plan.Field, of task: TaskSummary, today: Day, dependencies: Dependencies
  ) -> [Content] {
    let values = task.plan[field]
    switch field.kind {
    case .word, .line, .period:
      return values.map { .text($0.description, field.tone(of: $0) ?? .plain) }
    case .tags:
      return task.plan.text(of: field).map { [.text($0, .plain)] } ?? []
    case .day:
      let deadline = field == .due ? Badge.deadline(of: task, today: today) : nil
      return values.compactMap(\.day).map { .day($0, deadline?.tone == .plain ? nil : deadline) }
    case .task, .tasks:
      return values.compactMap(\.task).map { link in
        let isDamaged = dependencies[link] == nil && dependencies.unreadable.contains(link)
        return isDamaged
          ? .text("\(link.handle), whose file cannot be read", .waiting) : .task(link, dependencies[link])
      }
    }
  }
}

extension Claim {
  /// What follows its summary in a task's detail.
  package func term(wordingTime wording: (Timestamp) -> String) -> String {
    (isLease ? " until " : " since ") + wording(time) + (isLocal ? ", in this clone only" : "")
  }
}
