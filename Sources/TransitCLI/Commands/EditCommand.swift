import TransitBoard
import TransitModel

extension Command {
  static let edit = Command(
    name: "edit", group: .change, summary: "Edit a task in your editor",
    details: """
      Opens a copy of the task in $VISUAL or $EDITOR. When you close the editor, Transit checks the copy, \
      updates the dates of a changed status, and merges what others changed in the meantime. If the copy \
      cannot be saved, it is kept and its path is printed. On a terminal, leave out TASK or give a word of \
      its name to choose from a list.
      """,
    operands: [.optionalTask], options: [.noCommit],
    examples: ["transit edit 42", "transit edit", #"EDITOR="code --wait" transit edit 42"#]
  ) { invocation, session in
    guard let task = try chosenTask(for: invocation, in: session) else {
      return Output(json: .null, lines: [])
    }
    let outcomes = try Editor(console: session.console).revise(task, using: session.client)
    return Output(outcomes.tasks, of: invocation, in: session) { _ in
      outcomes.wasTouched ? "saved" : "no change"
    }
  }

  /// Nil if the user cancels.
  private static func chosenTask(for invocation: Invocation, in session: Session) throws -> TaskReference? {
    let named = Result { try invocation.optionalTask() }
    guard session.console.canFillScreen, (named.success ?? nil) == nil else {
      guard let task = try named.get() else { throw invocation.misuse("TASK is missing.") }
      return task
    }
    let tasks = try session.ask { $0.tasks(matching: TaskQuery()) }.tasks
    var chooser = TaskChooser("Edit:", among: tasks, typed: invocation.value(.optionalTask) ?? "")
    return try chooser.run().map { TaskReference($0.uuid) }
  }
}
