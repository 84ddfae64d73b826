import TransitBase
import TransitBoard
import TransitModel
import TransitService
import TransitTerminal
import TransitViews

/// What `list` prints: one line for each task. A terminal gets a heading and a count too.
struct ListView: Sendable {
  private enum Column: String {
    case id, status, type, project, name, plan, moved
  }

  /// Below this, the name gets the room first, and the rest share what it leaves.
  private static let roomyWidth = 100
  /// Deeper subtasks are indented no further.
  private static let deepestIndent = 12

  private let tasks: [TaskSummary]
  private let depths: [Int]?
  private let projects: ProjectCatalog
  private let dependencies: Dependencies
  private let snoozedCount: Int
  private let times: TimeLabels

  /// - Parameter depths: For each task, how deep it is nested.
  init(tasks: [TaskSummary], depths: [Int]?, list: TaskList, times: TimeLabels) {
    self.tasks = tasks
    self.depths = depths
    self.times = times
    projects = list.projects
    dependencies = list.dependencies
    snoozedCount = list.snoozedCount
  }

  /// - Parameter width: Nil in a pipe, where nothing is cut.
  func lines(width: Int?) -> [Line] {
    let labels = Labels(projects: projects, width: width)
    let columns = columns(width: width, labels: labels)
    let today = times.today
    let rows = tasks.indices.parallelMapInRuns { index in
      let task = tasks[index]
      return columns.map { column -> Line in
        switch column {
        case .id: task.handleLabel
        case .status: labels.statuses[task.status] ?? ""
        case .type: labels.types[task.type] ?? ""
        case .project: labels.projects[task.project] ?? ""
        case .name where columns.contains(.plan) || !task.hasBadges: name(at: index)
        case .name: urgency(at: index, today: today) + name(at: index) + "  " + plan(at: index, today: today)
        case .plan: plan(at: index, today: today)
        case .moved: Line(times.age(of: task.datedStatus.changed), .dim)
        }
      }
    }
    guard let width, !tasks.isEmpty else { return Table.lines(rows) }
    let heading = columns.map { Line($0.rawValue.uppercased(), .dim) }
    let fitted = Self.fittingPlans(in: [heading] + rows, at: columns.firstIndex(of: .plan), to: width)
    return Table.lines(fitted, width: width, flexible: columns.firstIndex(of: .name)) + [
      "", Line(footer, .dim),
    ]
  }

  /// The plans get the room that the other columns leave, and at least a share of it even if the names are then cut.
  private static func fittingPlans(in rows: [[Line]], at column: Int?, to width: Int) -> [[Line]] {
    guard let column else { return rows }
    let taken = rows[0].indices.filter { $0 != column }.map { other in
      (rows.map { $0[other].cells }.max() ?? 0) + Table.gap
    }
    let room = max(10, (width - 50) * 2 / 5, width - taken.reduce(0, +))
    return rows.map { row in row.indices.map { $0 == column ? row[$0].truncated(to: room) : row[$0] } }
  }

  private var hasOneProject: Bool { tasks.allSatisfy { $0.project == tasks[0].project } }

  private var footer: String {
    tasks.count.counting("task") + " shown" + (hasOneProject ? ", in \(projects[tasks[0].project].name)" : "")
      + (snoozedCount > 0 ? " · \(snoozedCount) snoozed" : "")
  }

  private func columns(width: Int?, labels: Labels) -> [Column] {
    let plan: [Column] = tasks.contains(where: \.hasBadges) ? [.plan] : []
    guard let width else { return [.id, .status, .type, .project, .name] + plan }
    let project: [Column] = hasOneProject ? [] : [.project]
    guard width < Self.roomyWidth else { return [.id, .status, .type] + project + [.name] + plan + [.moved] }

    func room(_ cell: (Int) -> Line?) -> Int {
      (tasks.indices.lazy.compactMap(cell).map(\.cells).max() ?? 0) + 2
    }
    var spare =
      width - room { tasks[$0].handleLabel } - room { labels.statuses[tasks[$0].status] } - room(name) + 2
    // Badges follow each name in its own cell, so they come second.
    if !plan.isEmpty { spare -= 16 }
    let projectRoom = project.isEmpty ? 0 : room { labels.projects[tasks[$0].project] }
    let showsProject = projectRoom <= spare
    let showsType = room { labels.types[tasks[$0].type] } <= spare - (showsProject ? projectRoom : 0)
    return [.id, .status] + (showsType ? [.type] : []) + (showsProject ? project : []) + [.name]
  }

  private func name(at index: Int) -> Line {
    let name = Line(tasks[index].name, tasks[index].nameStyle)
    guard let depth = depths?[index], depth > 0 else { return name }
    return Line(repeating: " ", 2 * (min(depth, Self.deepestIndent) - 1)) + Line("└ ", .dim) + name
  }

  /// A long name may leave no room for the badge that says it.
  private func urgency(at index: Int, today: Day) -> Line {
    depths == nil ? Urgency(of: tasks[index], today: today).map { $0.mark + " " } ?? "" : ""
  }

  private func plan(at index: Int, today: Day) -> Line {
    let task = tasks[index]
    let isNested = depths?[index] ?? 0 > 0
    let badges = CardContent(task, today: today, dependencies: dependencies).badges.filter {
      !isNested || $0.field != .parent
    }
    return ([task.claim?.label].compactMap { $0 } + badges.map(\.label)).joined(by: Line(" · ", .dim))
  }
}

/// Few labels recur in every row, so each is made once.
private struct Labels: Sendable {
  var statuses: [Status: Line] = [:]
  var types: [TaskType: Line] = [:]
  var projects: [String: Line] = [:]

  init(projects catalog: ProjectCatalog, width: Int?) {
    for status in Status.allCases { statuses[status] = status.label }
    for type in TaskType.allCases { types[type] = type.label }
    for project in catalog.all {
      projects[project.key] = project.label.truncated(to: width == nil ? .max : 16)
    }
    guard width ?? .max < 120 else { return }
    statuses[.readyForImplementation] = Line("ready-for-impl", Status.readyForImplementation.style)
    types[.documentation] = Line("doc", TaskType.documentation.style)
  }
}
