import TransitBoard
import TransitJSON
import TransitModel
import TransitTerminal
import TransitViews

extension Command {
  static let list = Command(
    name: "list", group: .look, summary: "List and search tasks",
    details: """
      Shows open tasks that are not snoozed, unless --all or a filter asks for others. Every WORD must occur in the name, \
      description or comments, in any case.

      QUERY is a list of terms that must all match. A term is field:value (field:a,b for either value), a word or a \
      "phrase" to search for, or a task such as T-4. Put - before a term to negate it, and combine terms with OR and \
      brackets. The fields are \(QueryField.names.filter { !["has", "is"].contains($0) }.joined(separator: ", ")) \
      and meta.KEY. has:FIELD asks whether one is set, and is: takes \(QueryField.State.names.listed("or")).

      RANGE is \(DateRange.Relative.names.joined(separator: ", ")), a date (YYYY-MM-DD), or FROM..TO with either end \
      optional. Dates are in your time zone, and both ends are included.
      """,
    operands: [.searchWords], options: Option.filters + [.all, .sort, .limit, .tree, .ids],
    examples: [
      "transit list", "transit list login -t bug", "transit list -s ready-for-review",
      "transit list -q 'assignee:me (priority:high OR due:..+7d)' --sort priority,due",
      "transit list --completed last-week",
      "transit list -m git.branch=fix/login --all --json",
    ]
  ) { invocation, session in
    let list = try session.ask { try $0.tasks(matching: invocation.query(in: session.calendar)) }
    let rows = invocation.has(.tree) ? TaskOutline(list.tasks).rows : nil
    let tasks = rows?.map(\.task) ?? list.tasks
    if tasks.isEmpty { session.console.advise(invocation.adviceOnEmptyList(projects: list.projects)) }
    let isCountInFooter = session.console.width != nil && !tasks.isEmpty && !invocation.has(.ids)
    if !isCountInFooter { session.console.tell(ofSnoozed: list.snoozedCount) }
    if invocation.has(.ids) {
      return Output(
        json: .array(tasks.map { task in task.number.map { .integer($0.value) } ?? .string(task.handle) }),
        lines: tasks.map { task in Line(task.number.map { "\($0.value)" } ?? task.handle) })
    }
    let view = ListView(
      tasks: tasks, depths: rows?.map(\.depth), list: list, times: session.environment.times)
    return Output(
      json: JSON(summaries: tasks, projects: list.projects), lines: view.lines(width: session.console.width))
  }
}

extension Console {
  func tell(ofSnoozed count: Int) {
    if count > 0, !wantsJSON {
      tell([Line("\(count) snoozed; -q is:snoozed shows \(count == 1 ? "it" : "them").", .dim)])
    }
  }
}

extension Invocation {
  fileprivate func adviceOnEmptyList(projects: ProjectCatalog) -> String {
    if projects.all.isEmpty {
      return "No tasks, and no project yet. " + ProjectCatalog.creationAdvice.shellText
    }
    let onlyOpen = ![.all, .statusFilter, .completed].contains(where: has)
    guard Option.filters.contains(where: has) || !values(.searchWords).isEmpty else {
      return "No \(onlyOpen ? "open " : "")tasks. Add one: transit add NAME"
    }
    if has(.query) || has(.view) {
      return "No task matches."
        + (has(.all) ? "" : " Finished tasks are searched only with --all, or if the query asks for them.")
    }
    return onlyOpen ? "No open task matches. To search finished ones too, add --all." : "No task matches."
  }
}

extension Option {
  fileprivate static let tree = Option(name: "tree", help: "Nest subtasks under their parents")
  fileprivate static let ids = Option(name: "ids", help: "Print only their numbers, for xargs")
}
