import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitSync
import TransitViews

extension Operation {
  static let nextTasks = Operation(
    name: "next_tasks",
    summary:
      "List free, unblocked tasks, the best first. With claimAs, claim the best that is ready-for-implementation (or in status) and return only it.",
    fields: Input.filterFields
      + Input.planFilterFields.filter { !["dueDate", "blockedBy", "wait", "repeat"].contains($0.name) } + [
        .init("allProjects", .flag), .init("claimAs"), .init("duration"), .init("local", .flag),
      ],
    output: .list(.record(Schema.summaryFields + [("reason", .text)])), effects: [.adds, .overwrites],
    readsAllTasks: true
  ) { input, caller in
    let query = try input.query(in: caller.calendar)
    let inAllProjects = input.flag("allProjects")
    guard input.text("claimAs") != nil else {
      let next = try caller.ask { $0.nextTasks(matching: query, inAllProjects: inAllProjects) }
      let rows = try caller.rows(of: Caller.Shown(next.tasks.map(\.task), dependencies: next.dependencies))
      return JSON(Array(next.tasks[rows]), projects: next.projects)
    }
    let terms = input.terms(holderKey: "claimAs")
    let detail = try caller.ask { $0.claimNext(matching: query, inAllProjects: inAllProjects, on: terms) }
    // Nothing blocks a task that was chosen.
    var task = detail.task.summary
    task.plan.blockers = []
    // It reaches the caller whatever page was asked for.
    caller.shown = Caller.Shown([task], dependencies: Dependencies([]))
    return .array([JSON(summary: detail.task.summary, project: detail.project).adding(["reason": "claimed"])])
  }

  static let claimTask = Operation(
    name: "claim_task",
    summary:
      "Take a task for duration (such as 2h, the default) so that no other worker does, and start it. Again, renew.",
    fields: Input.taskFields + [.init("holder", isRequired: true), .init("duration"), .init("local", .flag)],
    output: .detail, effects: [.adds, .overwrites]
  ) { input, caller in
    JSON(try caller.ask { try $0.claim(input.task(), on: input.terms()) })
  }

  static let releaseTask = Operation(
    name: "release_task", summary: "End the claim that you hold on a task as holder; with force, another's.",
    fields: Input.taskFields + [.init("holder"), .init("force", .flag), .init("local", .flag)],
    output: .record(Schema.identity + [("released", .orNull(.claim))]), effects: .overwrites
  ) { input, caller in
    let (task, claim) = try caller.ask {
      try $0.release(input.task(), on: input.terms(), force: input.flag("force"))
    }
    return JSON(released: claim, on: task)
  }
}

extension Input {
  fileprivate func terms(holderKey: String = "holder") -> ClaimTerms {
    ClaimTerms(holder: text(holderKey), length: text("duration"), isLocal: flag("local"))
  }
}
