import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitSync
import TransitTerminal
import TransitViews

extension Command {
  static let next = Command(
    name: "next", group: .look, summary: "List what could be started now, the best first",
    details: """
      Lists the tasks that are not started or whose claim has ended, except those that are snoozed or wait \
      for a blocker or subtask. Tasks that are ready-for-implementation come first, then those that are \
      overdue or due today, and then the rest by priority, due date and age. Inside a project's code \
      repository, only that project is listed.

      --claim claims the best task that is ready-for-implementation, or in the status given with -s. It \
      exits with 1 if there is none.
      """,
    operands: [.searchWords],
    options: Option.filters + [.everyProject, .limit, .claim, .holder, .length, .local],
    examples: ["transit next", "transit next -t bug --limit 1", "transit next --claim --as worker-1 --json"]
  ) { invocation, session in
    let query = try invocation.query(in: session.calendar)
    let inAllProjects = invocation.has(.everyProject)
    if invocation.has(.claim) {
      let terms = try invocation.claimTerms()
      let claimed = try session.ask { $0.claimNext(matching: query, inAllProjects: inAllProjects, on: terms) }
      return output(for: claimed, in: session)
    }
    if let stray = [Option.holder, .length, .local].first(where: invocation.has) {
      throw invocation.misuse("\(stray.spelling) needs --claim.")
    }
    let next = try session.ask { $0.nextTasks(matching: query, inAllProjects: inAllProjects) }
    if next.tasks.isEmpty {
      session.console.advise("No task is ready to start: any that are waiting are blocked or claimed.")
    }
    if let scope = next.scope, next.projects.active.count > 1 {
      session.console.advise("In \(scope.name) only; --all includes every project.")
    }
    session.console.tell(ofSnoozed: next.snoozedCount)
    let namesProjects = next.scope == nil && next.projects.active.count > 1
    let isNarrow = session.console.width ?? .max < 100
    let rows = next.tasks.map { item -> [Line] in
      let cells: [Line?] = [
        item.task.handleLabel, isNarrow ? nil : item.task.type.label,
        namesProjects ? next.projects[item.task.project].label.truncated(to: isNarrow ? 12 : .max) : nil,
        Line(item.task.name), Line(item.reason, .dim).truncated(to: isNarrow ? 26 : .max),
      ]
      return cells.compactMap { $0 }
    }
    return Output(
      json: JSON(next.tasks, projects: next.projects),
      lines: Table.lines(rows, width: session.console.width, flexible: rows.first.map { $0.count - 2 }))
  }

  static let claim = Command(
    name: "claim", group: .change, summary: "Take a task so that nobody else does, and start it",
    details: """
      A claim reserves a task for one worker. If several workers claim a task at once, from any worktree or \
      clone, exactly one succeeds. Claim the task again to renew the claim. A claim ends when it expires or \
      is released, or when the task is handed off (moved to a ready-for status) or finished. Claiming fails \
      if the remote cannot be reached.
      """,
    operands: [.task], options: [.requiredHolder, .length, .local],
    examples: ["transit claim 42 --as worker-1", "transit claim 42 --as worker-1 --for 30m"]
  ) { invocation, session in
    let terms = try invocation.claimTerms()
    return output(for: try session.ask { try $0.claim(invocation.task(), on: terms) }, in: session)
  }

  static let release = Command(
    name: "release", group: .change, summary: "End a claim",
    details: "The task keeps its status, and 'transit next' offers it again.",
    operands: [.task], options: [.holder, .force, .local],
    examples: ["transit release 42 --as worker-1", "transit release 42 --force"]
  ) { invocation, session in
    let (task, claim) = try session.ask {
      try $0.release(invocation.task(), on: invocation.claimTerms(), force: invocation.has(.force))
    }
    return Output(
      json: JSON(released: claim, on: task),
      lines: [
        task.handleLabel + Line(claim.map { ": released from \($0.holder)" } ?? ": not claimed")
          + Line("  " + task.name, .dim)
      ])
  }

  private static func output(for detail: TaskDetail, in session: Session) -> Output {
    let task = detail.task
    let terms =
      task.claim.map { "claimed by \($0.holder) until \(session.environment.times.time($0.time))" }
      ?? "claimed"
    return Output(
      json: JSON(detail),
      lines: [task.handleLabel + ": \(terms), " + task.status.label + Line("  " + task.name, .dim)])
  }
}

extension Option {
  fileprivate static let everyProject = Option(
    name: "all", help: "Include every project, not only this repository's")
  fileprivate static let claim = Option(name: "claim", help: "Claim the best task; needs --as")
  fileprivate static let holder = Option(
    name: "as", value: "NAME", help: "Who holds the claim. Each worker needs a different name")
  fileprivate static let requiredHolder = Option(
    name: holder.name, value: holder.value, isRequired: true, help: holder.help)
  fileprivate static let length = Option(
    name: "for", value: "LENGTH",
    help: "How long the claim lasts: 30m, 1d, up to 30d. Default: \(Claim.standardLength)")
  fileprivate static let local = Option(
    name: "local", help: "Use no network; the claim then applies only in this clone")
  fileprivate static let force = Option(name: "force", help: "End the claim even if someone else holds it")
}

extension Invocation {
  /// Workers often share a git name, and under one name each would only renew the other's claim.
  fileprivate func claimTerms() throws -> ClaimTerms {
    guard has(.holder) || command.name == Command.release.name else { throw misuse("--as NAME is missing.") }
    return ClaimTerms(holder: value(.holder), length: value(.length), isLocal: has(.local))
  }
}
