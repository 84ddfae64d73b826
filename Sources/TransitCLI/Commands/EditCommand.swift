import TransitAPI
import TransitModel
import TransitSystem
import TransitTracker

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
    let editor = try Editor(console: session.console)
    let draft = try Draft(of: invocation.task(), in: session.tracker())
    let outcomes = try editor.revise(draft, shownAs: session.surroundings.display(draft.path))
    return Output(outcomes.tasks, of: invocation, in: session) { _ in
      outcomes.wasTouched ? "saved" : "no change"
    }
  }
}

private struct Editor {
  private let command: String
  private let console: Console

  init(console: Console) throws {
    let named = ThisProcess.variable("VISUAL") ?? ThisProcess.variable("EDITOR")
    guard let command = named ?? (console.isInteractive ? "vi" : nil) else {
      throw TransitError(
        .editorFailed, "There is no terminal, and no editor is named.",
        remedy: "Set VISUAL or EDITOR, or use transit set.")
    }
    (self.command, self.console) = (command, console)
  }

  /// Opens the draft until it can be saved or the user gives up.
  func revise(_ draft: Draft, shownAs path: String) throws -> (tasks: [TaskOutcome], wasTouched: Bool) {
    while true {
      do {
        try open(draft.path)
        let wasTouched = try !draft.isUntouched()
        return (try draft.save(), wasTouched)
      } catch {
        let refusal = TransitError(error)
        if try draft.isUntouched() {
          try draft.discard()
          throw refusal
        }
        if console.isInteractive {
          console.report(refusal)
          if try console.confirm("Edit again?", default: true) { continue }
        }
        throw TransitError(
          refusal.code, console.isInteractive ? "The task is unchanged." : refusal.cause,
          remedy: (console.isInteractive ? "" : refusal.remedy + " ") + "What you typed is kept in \(path)")
      }
    }
  }

  /// The setting is a shell command, as it is for git. The path travels as an argument, never as shell text.
  private func open(_ path: String) throws {
    let redirection = console.wantsJSON ? " >&2" : ""
    let status = try Subprocess(["sh", "-c", command + #" "$@""# + redirection, command, path])
      .runInForeground()
    guard status == 0 else {
      throw TransitError(
        .editorFailed, "The editor \(command.quoted) ended with status \(status).",
        remedy: "Check VISUAL and EDITOR.")
    }
  }
}
