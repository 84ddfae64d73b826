import TransitBase
import TransitModel

/// What a card says of a task besides its number, name, project and type, in no medium.
package struct CardContent: Sendable {
  package let task: TaskSummary
  package let badges: [Badge]

  package init(_ task: TaskSummary, today: Day, dependencies: Dependencies) {
    self.task = task
    badges = Badge.all(for: task, today: today, dependencies: dependencies)
  }

  package init(_ task: TaskSummary, on board: Board) {
    self.init(task, today: board.today, dependencies: board.dependencies)
  }

  /// Who has it, and where.
  package var claimNote: String? { task.claim.map { "⚑ " + $0.summary } }

  /// Whether it has been handed off, and nobody has taken it up.
  package var awaitsPickUp: Bool { task.status.isHandoff && task.claim == nil }
}
