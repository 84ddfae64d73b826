import TransitJSON
import TransitModel
import TransitStore
import TransitViews

extension Command {
  static let add = Command(
    name: "add", group: .change, summary: "Add a task",
    details: """
      The words become the task's name. A new task has the status idea and the type \
      \(TaskType.standard.rawValue). Without -p, the task goes to the project whose repo is this \
      repository's remote, or else to the project set with 'transit config project', or else to the only \
      project.

      --edit opens the task in your editor first, starting from .transit/templates/TYPE.md if that file \
      exists. Save an empty file to cancel.
      """,
    operands: [.nameWords],
    options: [.project, .type, .description, .metadata] + Option.planning + [.edit, .noCommit],
    examples: [
      "transit add Login fails after a password reset -t bug",
      #"transit add "Dark mode" -p website -d "Follow the system setting.""#,
      "git log -1 --format=%B | transit add Follow up -d - -m git.branch=main",
      "transit add --edit -t bug",
    ]
  ) { invocation, session in
    var fields = try invocation.taskEdit(session)
    fields.description = try invocation.value(.description).map(session.console.text)
    if invocation.value(.description) == "-", fields.description?.isBlank == true {
      session.console.warn("Standard input is empty, so the task has no description.")
    }
    if let option = invocation.optionBetweenWords {
      session.console.warn(
        "\(option.quoted) was read as an option. To have it in the name, put the name in quotes.")
    }
    let words = invocation.values(.nameWords)
    guard !words.isEmpty || invocation.has(.edit) else {
      throw invocation.misuse("The task's name is missing.")
    }
    fields.name = words.isEmpty ? nil : words.joined(separator: " ")
    let added =
      try invocation.has(.edit)
      ? Editor(console: session.console).compose(fields, using: session.client)
      : session.ask { $0.addTask(fields) }
    guard let detail = added else { return Output(json: .null, lines: ["Cancelled: no task was added."]) }
    return Output(json: JSON(detail), lines: [TaskViews(session).added(detail)])
  }

  static let set = Command(
    name: "set", group: .change, summary: "Change tasks' name, description or other fields",
    operands: [.tasks],
    options: [.name, .description, .type, .project, .metadata] + Option.planning + [.unset, .noCommit],
    examples: [
      #"transit set 42 --name "Login fails on Safari" -t bug"#, "transit set 42 43 -p api -m ci.build=1.10",
      "transit set 42 --priority high --due friday --label ui --blocked-by 40",
      "transit set 42 --unset git.branch --unset due --unset label=ui",
    ]
  ) { invocation, session in
    try invocation.requireSomeChange()
    var edit = try invocation.taskEdit(session)
    edit.name = invocation.value(.name)
    edit.description = try invocation.value(.description).map(session.console.replacementText)
    edit.unset = invocation.values(.unset)
    let outcomes = try session.ask { try $0.editTasks(invocation.tasks(), edit) }
    return Output(outcomes, of: invocation, in: session) { _ in "no change" }
  }

  static let snooze = Command(
    name: "snooze", group: .change, summary: "Hide tasks until a later date",
    details: """
      Hides the tasks from list, next and the board until DAY. DAY is YYYY-MM-DD, tomorrow, a weekday, +3d, \
      +2w, eow or eom (end of week or month), or someday. Give today to bring a task back. To see snoozed \
      tasks: transit list -q is:snoozed
      """,
    operands: [.tasks, .day], options: [.noCommit],
    examples: ["transit snooze 42 +2w", "transit snooze 7..9 someday"]
  ) { invocation, session in
    var edit = TaskEdit()
    try edit.plan.set(.wait, typed: invocation.required(.day), in: session.calendar)
    let outcomes = try session.ask { try $0.editTasks(invocation.tasks(), edit) }
    return Output(outcomes, of: invocation, in: session) { _ in "no change" }
  }

  static let comment = Command(
    name: "comment", group: .change, summary: "Comment on a task",
    details: "TEXT may be - for standard input.",
    operands: [.task, .commentText], options: [.author, .noCommit],
    examples: [
      #"transit comment 42 "Only on Safari.""#, "make test 2>&1 | tail | transit comment 42 - --as CI",
    ]
  ) { invocation, session in
    var edit = TaskEdit()
    edit.comment = try session.console.text(invocation.values(.commentText).joined(separator: " "))
    edit.author = invocation.value(.author)
    let outcome = try session.ask { try $0.editTask(invocation.task(), edit) }
    return Output(
      json: outcome.detail.task.comments.last.map { JSON($0) } ?? .null,
      lines: [TaskViews(session).outcome(outcome.change, otherwise: "")])
  }
}

extension Output {
  /// A line for each task. In JSON, a Detail, or an array of them where several tasks were named.
  init(
    _ outcomes: [TaskOutcome], of invocation: Invocation, in session: Session,
    json: @escaping (TaskOutcome) -> JSON = { JSON($0.detail) }, unchanged: @escaping (Task) -> String
  ) {
    self.init(
      json: invocation.namesOneTask ? json(outcomes[0]) : .array(outcomes.map(json)),
      lines: outcomes.flatMap { TaskViews(session).lines(for: $0, otherwise: unchanged($0.change.after)) })
  }
}

extension Operand {
  fileprivate static let nameWords = Operand(name: "WORD", isRequired: false, repeats: true, isName: true)
  fileprivate static let day = Operand(name: "DAY", choices: Plan.Field.wait.usualValues)
  fileprivate static let commentText = Operand(name: "TEXT", repeats: true)
}

extension Option {
  static let name = Option(name: "name", value: "NAME", help: "The new name")
  static let description = Option(
    name: "description", letter: "d", value: "TEXT", help: "The description; - reads standard input")
  static let project = Option(
    name: "project", letter: "p", value: "PROJECT",
    help: "The project: its name or key, a unique prefix of either, or its UUID")
  fileprivate static let type = Option(
    name: "type", letter: "t", value: "TYPE", help: TaskType.names.listed("or"))
  fileprivate static let metadata = Option(
    name: "metadata", letter: "m", value: "KEY=VALUE", repeats: true, help: "Set a metadata key")
  fileprivate static let unset = Option(
    name: "unset", value: "KEY", repeats: true, choices: Plan.Field.allCases.map(\.key),
    help: "Remove a metadata key, a field such as due, or one item such as label=ui or blocked-by=7")
  fileprivate static let edit = Option(name: "edit", letter: "e", help: "Write the task in your editor")
  fileprivate static let author = Option(name: "as", value: "NAME", help: "The author, if not your git name")
}

extension Invocation {
  fileprivate func taskEdit(_ session: Session) throws -> TaskEdit {
    var edit = TaskEdit()
    edit.type = try value(.type).map(TaskType.init(abbreviated:))
    edit.project = value(Option.project).map(ProjectReference.abbreviated)
    edit.metadata = try values(.metadata).map { pair in
      guard let (key, value) = pair.cut(at: "=") else {
        throw misuse("-m needs KEY=VALUE, not \(pair.quoted).")
      }
      return (key, value)
    }
    edit.plan = try planEdit(in: session.calendar)
    doubtsAboutLists.forEach(session.console.warn)
    try doubtsAboutNames { try session.ask { $0.userName() } }.forEach(session.console.warn)
    return edit
  }
}
