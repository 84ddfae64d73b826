extension Command {
  static let edit = Command(
    name: "edit", group: .change, summary: "Edit a task in your editor",
    details: """
      Opens a copy in $VISUAL or $EDITOR. On saving, it is checked, a new status gets its dates, and what others \
      changed meanwhile is merged. A copy that cannot be saved is kept, and its path is printed.
      """,
    operands: [.task], options: [.noCommit],
    examples: ["transit edit 42", #"EDITOR="code --wait" transit edit 42"#]
  ) { invocation, session in
    let outcomes = try Editor(console: session.console).revise(invocation.task(), using: session.client)
    return Output(outcomes.tasks, of: invocation, in: session) { _ in
      outcomes.wasTouched ? "saved" : "no change"
    }
  }
}
