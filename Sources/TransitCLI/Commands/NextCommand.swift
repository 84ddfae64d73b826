import TransitAPI
import TransitModel
import TransitTerminal

extension Command {
  static let next = Command(
    name: "next", group: .look, summary: "List what could be started now, the best first",
    details: """
      These are the tasks that are not yet started and have no open blocker: ready-for-implementation first, then by priority, \
      due day and age. In a repository that is some project's repo, it looks only at that project.
      """,
    operands: [.searchWords], options: Option.filters + [.everyProject, .limit],
    examples: ["transit next", "transit next -t bug --limit 1"]
  ) { invocation, session in
    let tracker = try session.tracker()
    let (tasks, projects, scope) = try tracker.recommendations(
      for: invocation.query(in: tracker.calendar), inAllProjects: invocation.has(.everyProject))
    if tasks.isEmpty { session.console.advise("Nothing is waiting to be started, or all of it is blocked.") }
    if let scope, projects.active.count > 1 {
      session.console.advise("In \(scope.name) only; --all takes in every project.")
    }
    let rows = tasks.map {
      [$0.task.handleLabel, $0.task.type.label, Line($0.task.name), Line($0.reason, .dim)]
    }
    return Output(
      json: JSON(tasks, projects: projects),
      lines: Table.lines(rows, width: session.console.width, flexible: 2))
  }
}

extension Option {
  fileprivate static let everyProject = Option(
    name: "all", help: "Look at every project, whichever repository this is")
}
