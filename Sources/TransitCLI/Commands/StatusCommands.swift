import TransitJSON
import TransitModel
import TransitViews

extension Command {
  static let move = Command(
    name: "move", group: .change, summary: "Change tasks' status",
    details:
      "STATUS is \(Status.names.listed("or")), in any case, or a unique start of one. Any status may follow any other.",
    operands: [.tasks, .status], options: [.noCommit],
    examples: ["transit move 42 spec", "transit move 42 43 plan", #"transit move 42 "ready for review""#]
  ) { invocation, session in
    let tasks = invocation.values(.tasks)
    let status = invocation.required(.status)
    if TaskNumber(status) != nil, let first = tasks.first, Status(loosely: first) != nil {
      throw invocation.misuse("The status goes last.", advice: "Did you mean 'move \(status) \(first)'? ")
    }
    return try apply(TaskEdit(status: Status(abbreviated: status)), invocation, session)
  }

  static let start = shortForm("start", "Move tasks to in-progress", TaskEdit(status: .inProgress))
  static let done = shortForm("done", "Move tasks to done", TaskEdit(status: .done))
  static let abandon = shortForm(
    "abandon", "Move tasks to abandoned; tasks are never deleted", TaskEdit(status: .abandoned))
  static let restore = shortForm("restore", "Take abandoned tasks back to idea", .restore)

  private static func shortForm(_ name: String, _ summary: String, _ edit: TaskEdit) -> Command {
    Command(
      name: name, group: .change, summary: summary, operands: [.tasks], options: [.noCommit],
      examples: ["transit \(name) 42", "transit \(name) T-7 T-8"]
    ) { try apply(edit, $0, $1) }
  }

  private static func apply(_ edit: TaskEdit, _ invocation: Invocation, _ session: Session) throws -> Output {
    Output(
      try session.ask { try $0.editTasks(invocation.tasks(), edit) }, of: invocation, in: session,
      json: { JSON($0.detail).adding(["previousStatus": JSON($0.change.before?.status.rawValue)]) },
      unchanged: { "already \($0.status.rawValue)" })
  }
}

extension Operand {
  fileprivate static let status = Operand(name: "STATUS", choices: Status.names)
}
