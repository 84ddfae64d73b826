import TransitJSON
import TransitModel
import TransitStore
import TransitViews

extension Command {
  static let move = Command(
    name: "move", group: .change, summary: "Change tasks' status",
    details:
      "STATUS is \(Status.names.listed("or")), in any case, or a unique prefix of one. Any status may follow any other.",
    operands: [.tasks, .status], options: [.noCommit],
    examples: ["transit move 42 spec", "transit move 42 50..55 plan", #"transit move 42 "ready for review""#]
  ) { invocation, session in
    let tasks = invocation.values(.tasks)
    let status = invocation.required(.status)
    if TaskNumber(status) != nil, let first = tasks.first, Status(loosely: first) != nil {
      throw invocation.misuse("The status goes last.", advice: "Did you mean 'move \(status) \(first)'? ")
    }
    return try apply(TaskEdit(status: Status(abbreviated: status)), invocation, session)
  }

  static let start = Command(
    name: "start", group: .change, summary: "Move tasks to in-progress",
    details:
      "With --branch, also switches your code to a branch such as t-42-dark-mode, and records the branch in the task's metadata as git.branch.",
    operands: [.tasks], options: [.workBranch, .noCommit],
    examples: ["transit start 42", "transit start T-7 T-8", "transit start 42 --branch"]
  ) { invocation, session in
    guard invocation.has(.workBranch) else {
      return try apply(TaskEdit(status: .inProgress), invocation, session)
    }
    guard invocation.values(.tasks).count == 1 else { throw invocation.misuse("--branch takes one task.") }
    let outcome = try session.ask { try $0.startOnBranch(invocation.task()) }
    let branch = outcome.detail.task.metadata[WorkBranch.key] ?? ""
    return Output(
      json: json(outcome),
      lines: [
        TaskViews(session).outcome(outcome.change, otherwise: "already in-progress"),
        "On the branch \(branch), where you can write . for this task.",
      ])
  }
  static let done = shortForm("done", "Move tasks to done", TaskEdit(status: .done))
  static let abandon = shortForm(
    "abandon", "Move tasks to abandoned; tasks are never deleted", TaskEdit(status: .abandoned))
  static let restore = shortForm("restore", "Move abandoned tasks back to idea", .restore)

  private static func shortForm(_ name: String, _ summary: String, _ edit: TaskEdit) -> Command {
    Command(
      name: name, group: .change, summary: summary, operands: [.tasks], options: [.noCommit],
      examples: ["transit \(name) 42", "transit \(name) T-7 T-8"]
    ) { try apply(edit, $0, $1) }
  }

  private static func apply(_ edit: TaskEdit, _ invocation: Invocation, _ session: Session) throws -> Output {
    Output(
      try session.ask { try $0.editTasks(invocation.tasks(), edit) }, of: invocation, in: session,
      json: json, unchanged: { "already \($0.status.rawValue)" })
  }

  private static func json(_ outcome: TaskOutcome) -> JSON {
    JSON(outcome.detail).adding([
      "previousStatus": JSON(outcome.change.before?.status.rawValue),
      "successor": outcome.successor.map(JSON.init(identity:)) ?? .null,
    ])
  }
}

extension Operand {
  fileprivate static let status = Operand(name: "STATUS", choices: Status.names)
}

extension Option {
  fileprivate static let workBranch = Option(
    name: "branch", help: "Create a branch of code for the task, and switch to it")
}
