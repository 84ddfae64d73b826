import TransitBase

/// Which tasks the board shows, in which column and order.
package struct Board: Sendable {
  package struct ColumnTasks: Sendable {
    package let column: Column
    package let tasks: [TaskSummary]
  }

  package static let empty = Board(
    tasks: [], projects: ProjectCatalog([]), keys: [], isFiltered: false, now: Timestamp(seconds: 0),
    zone: .utc)
  /// How long a finished task stays on the board.
  package static let recentHours = 48

  package private(set) var columns: [ColumnTasks] = []
  /// The finished tasks that are too old to show, in no order.
  package private(set) var older: [TaskSummary] = []
  /// How many more tasks it would show if they were not snoozed.
  package private(set) var snoozedCount = 0
  /// Whether a query has had a say in it.
  package private(set) var isNarrowed = false
  /// Whether it has another order than its own, in which abandoned tasks come last.
  package private(set) var isSorted = false
  package let projects: ProjectCatalog
  package let dependencies: Dependencies
  package let today: Day
  /// The projects that it was narrowed to; empty for all.
  package let filter: [Project]
  /// All of the projects' tasks, sorted once, so that each keystroke of a query has only to filter them.
  private let allColumns: [[TaskSummary]]
  private let allOlder: [TaskSummary]

  package init(
    tasks: [TaskSummary], projects: ProjectCatalog, keys: Set<String>, isFiltered: Bool, now: Timestamp,
    zone: TimeZone
  ) {
    let cutoff = Timestamp(seconds: now.seconds - Self.recentHours * 3600)
    var recent = Column.allCases.map { _ in [TaskSummary]() }
    var older = [TaskSummary]()
    let dependencies = Dependencies(tasks)
    let wanted = TaskPredicate.project(keys: keys, among: projects)
    for task in tasks where wanted.holds(for: task, passed: [], dependencies: dependencies) {
      if task.completed ?? now < cutoff {
        older.append(task)
      } else {
        recent[task.status.column.rawValue].append(task)
      }
    }
    allColumns = recent.map { $0.sorted(highestNumberFirst: true, by: Self.depth) }
    allOlder = older
    self.projects = projects
    self.dependencies = dependencies
    today = zone.day(of: now)
    filter = isFiltered ? projects.all.filter { keys.contains($0.key) } : []
    narrow(by: TaskQuery()) { _ in [] }
  }

  /// The board with only those of its projects' tasks that meet a query's conditions, and in its order if it has one.
  ///
  /// - Parameter passed: Those of the query's content tests that a task passes.
  package func narrowed(by query: TaskQuery, passed: (TaskSummary) -> [ContentTest]) -> Board {
    var board = self
    board.narrow(by: query, passed: passed)
    return board
  }

  private mutating func narrow(by original: TaskQuery, passed: (TaskSummary) -> [ContentTest]) {
    var query = original
    query.prefersAwake = true
    let condition = query.condition
    isNarrowed = !condition.conjuncts.isEmpty
    func matches(_ task: TaskSummary) -> Bool {
      condition.holds(for: task, passed: passed(task), dependencies: dependencies)
    }
    older = isNarrowed ? allOlder.filter(matches) : allOlder
    isSorted = query.sorting != nil
    snoozedCount = 0
    columns = []
    for column in Column.allCases {
      var tasks = isNarrowed ? allColumns[column.rawValue].filter(matches) : allColumns[column.rawValue]
      snoozedCount += query.removeSnoozed(from: &tasks, on: today)
      columns.append(
        ColumnTasks(column: column, tasks: query.sorting?.sortKeepingTies(tasks, projects: projects) ?? tasks)
      )
    }
  }

  package var olderCount: Int { older.count }

  package var overdueCount: Int { columns.reduce(0) { $0 + $1.tasks.count { $0.isOverdue(on: today) } } }

  package var isEmpty: Bool { columns.allSatisfy(\.tasks.isEmpty) }

  /// Handoffs at the top and abandoned tasks at the bottom; within each tier, the newest status change first.
  private static func depth(of task: TaskSummary) -> Int {
    let tier = task.status.isHandoff ? 0 : task.status == .abandoned ? 2 : 1
    return tier << 48 - task.datedStatus.changed.seconds
  }
}
