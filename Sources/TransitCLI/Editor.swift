import TransitBase
import TransitModel
import TransitService
import TransitStore
import TransitSystem

/// The user's text editor.
struct Editor {
  private let command: String
  private let console: Console

  init(console: Console) throws {
    let named = ThisProcess.variable("VISUAL") ?? ThisProcess.variable("EDITOR")
    guard let command = named ?? (console.isInteractive ? "vi" : nil) else {
      throw TransitError(
        .editorFailed, "No editor is set, and there is no terminal for the default one.",
        remedy: "Set VISUAL or EDITOR, or use transit set.")
    }
    self.command = command
    self.console = console
  }

  func revise(_ task: TaskReference, using client: ServiceClient) throws -> (
    tasks: [TaskOutcome], wasTouched: Bool
  ) {
    let draft = try client.ask { $0.openDraft(of: task) }
    return try open(draft.file, in: client.service.environment) {
      let wasTouched = try !draft.file.isUntouched()
      return (try client.ask { $0.save(draft) }, wasTouched)
    }
  }

  /// Nil if the user gives the new task up.
  func compose(_ fields: TaskEdit, using client: ServiceClient) throws -> TaskDetail? {
    let draft = try client.ask { $0.openDraft(ofNewTask: fields) }
    return try open(draft.file, in: client.service.environment) {
      try client.ask { $0.save(draft) }
    }
  }

  /// Opens a draft until it can be saved or the user gives up.
  private func open<Saved>(_ draft: DraftFile, in environment: Environment, saving save: () throws -> Saved)
    throws -> Saved
  {
    let path = environment.display(draft.path)
    while true {
      do {
        try open(draft.path)
        return try save()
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
          refusal.code, console.isInteractive ? "Nothing was saved." : refusal.cause,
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
