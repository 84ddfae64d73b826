/// Which tasks the board shows, in which column and order.
package struct Board: Sendable {
  package struct Lane: Sendable {
    package let column: Column
    package let tasks: [Task]
  }

  /// How long a finished task stays on the board.
  package static let recentHours = 48

  package let lanes: [Lane]
  /// How many finished tasks are too old to show.
  package let olderCount: Int
  package let projects: ProjectCatalog
  /// The projects that it was narrowed to; empty for all.
  package let filter: [Project]

  package init(tasks: [Task], projects: ProjectCatalog, filter: [ProjectReference], now: Timestamp) throws {
    let keys = try projects.keys(of: filter, otherwise: projects.active)
    let included = tasks.filter { keys.contains($0.project) }
    let cutoff = Timestamp(seconds: now.seconds - Self.recentHours * 3600)
    let shown = included.filter { !$0.status.isTerminal || $0.progress.completed ?? now >= cutoff }
    lanes = Column.allCases.map { column in
      Lane(column: column, tasks: shown.filter { $0.status.column == column }.sorted(by: Self.isAbove))
    }
    olderCount = included.count - shown.count
    self.projects = projects
    self.filter = filter.isEmpty ? [] : projects.all.filter { keys.contains($0.key) }
  }

  package var isEmpty: Bool { lanes.allSatisfy(\.tasks.isEmpty) }

  private static func isAbove(_ task: Task, _ other: Task) -> Bool {
    func tier(_ status: Status) -> Int { status.isHandoff ? 0 : status == .abandoned ? 2 : 1 }
    if tier(task.status) != tier(other.status) { return tier(task.status) < tier(other.status) }
    let (changed, otherChanged) = (task.progress.changed.seconds, other.progress.changed.seconds)
    return changed == otherChanged ? other.hasLowerNumber(than: task) : changed > otherChanged
  }
}
