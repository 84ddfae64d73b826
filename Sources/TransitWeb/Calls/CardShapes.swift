import TransitAPI
import TransitBase
import TransitHTML
import TransitJSON
import TransitModel
import TransitViews

/// Makes the JSON from which the page draws a card or a row.
struct CardShapes {
  private let markup: TaskMarkup
  private let projects: ProjectCatalog

  init(projects: ProjectCatalog, dependencies: Dependencies, for caller: Caller) {
    self.projects = projects
    markup = TaskMarkup(now: caller.calendar.now, zone: caller.calendar.zone, dependencies: dependencies)
  }

  /// The first few of some tasks, and how many there are.
  ///
  /// - Parameter kept: Tasks that the user has selected. Others' changes must not push those out of sight.
  func excerpt(of tasks: [TaskSummary], limit: Int, keeping kept: Set<UUID>) -> JSON {
    let shown = tasks.prefix(limit) + tasks.dropFirst(limit).filter { kept.contains($0.uuid) }
    return ["count": .integer(tasks.count), "tasks": .array(shown.map(card))]
  }

  private func card(for task: TaskSummary) -> JSON {
    JSON(summary: task, project: projects[task.project]).adding([
      "badges": .string(markup.badges(of: task, showsStatus: false).text)
    ])
  }
}
