import TransitJSON
import TransitStore
import TransitSync
import TransitViews

extension Operation {
  static let nextTasks = Operation(
    name: "next_tasks",
    summary:
      "List free, unblocked tasks, the best first. With claimAs, claim the best that is ready-for-implementation (or in status) and return only it.",
    fields: Input.filterFields
      + Input.planFilterFields.filter { !["dueDate", "blockedBy"].contains($0.name) } + [
        .init("allProjects", .flag), .init("claimAs"), .init("duration"), .init("local", .flag),
      ],
    output: .list(.record(Schema.summaryFields + [("reason", .text)])), effects: [.adds, .overwrites]
  ) { input, tracker in
    let query = try input.query(in: tracker.calendar)
    guard let holder = input.text("claimAs") else {
      let next = try NextTasks(query, inAllProjects: input.flag("allProjects"), in: tracker)
      return JSON(next.tasks, projects: next.projects)
    }
    let claimant = try Claimant(holder, isLocal: input.flag("local"), in: tracker)
    let detail = try claimant.claimNext(
      query, inAllProjects: input.flag("allProjects"), for: input.text("duration")
    ).detail
    return .array([JSON(summary: detail.task.summary, project: detail.project).adding(["reason": "claimed"])])
  }

  static let claimTask = Operation(
    name: "claim_task",
    summary:
      "Take a task for duration (such as 2h, the default) so that no other worker does, and start it. Again, renew.",
    fields: Input.taskFields + [.init("holder", isRequired: true), .init("duration"), .init("local", .flag)],
    output: .detail, effects: [.adds, .overwrites]
  ) { input, tracker in
    JSON(try input.claimant(in: tracker).claim(input.task(), for: input.text("duration")).detail)
  }

  static let releaseTask = Operation(
    name: "release_task", summary: "End the claim that you hold on a task as holder; with force, another's.",
    fields: Input.taskFields + [.init("holder"), .init("force", .flag), .init("local", .flag)],
    output: .record(Schema.identity + [("released", .orNull(.claim))]), effects: .overwrites
  ) { input, tracker in
    let (task, claim) = try input.claimant(in: tracker).release(input.task(), force: input.flag("force"))
    return JSON(released: claim, on: task)
  }
}

extension Input {
  fileprivate func claimant(in tracker: Tracker) throws -> Claimant {
    try Claimant(text("holder"), isLocal: flag("local"), in: tracker)
  }
}
