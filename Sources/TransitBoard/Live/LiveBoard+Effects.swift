import TransitBase
import TransitHistory
import TransitJSON
import TransitModel
import TransitStore
import TransitSystem
import TransitTerminal

extension LiveBoard {
  /// A refusal shows in the status line, and leaves a form open with all that was typed.
  func perform(_ effect: Effect) {
    do {
      try carryOut(effect)
    } catch {
      reload()
      state.report(TransitError(error))
    }
  }

  func finish(_ process: BackgroundJob) {
    let job = session.jobs.first { $0.process === process }?.job
    session.jobs.removeAll { $0.process === process }
    state.isAdding = session.jobs.contains { $0.job == .adding }
    reload()
    let lines = String(utf8: process.printed).trimmed.lines
    let answer = Result { try JSON(parsing: Array((lines.last ?? "").utf8)) }.success
    if let uuid = answer?["taskId"]?.string.flatMap({ UUID($0) }) { state.reveal(added: uuid) }
    if job == .adding, process.status != 0, state.form == nil { state.form = session.unsavedForm }
    if let hint = answer?["hint"]?.string, job != .automaticSync {
      state.notice = (hint, Style(.red))
    } else if let warning = lines.last(where: { $0.hasPrefix("warning: ") }), job != .automaticSync {
      state.notice = (warning, Style(.yellow))
    }
  }

  private func carryOut(_ effect: Effect) throws {
    switch effect {
    case .quit:
      isRunning = false
      return
    case .suspend:
      try screen.closed { screen.terminal.suspend() }
      resize()
      return reload()
    case .open(let task):
      let tracker = try session.tracker()
      return state.open(TaskSheet(try session.detail(of: task, in: tracker), in: tracker))
    case .openHistory: try screen.draw(state.lines)
    case .undo:
      try session.write { state.notice = ("Undid \(try Undo.perform(in: $0).subject.quoted).", .plain) }
      return reload()
    case .sync: try session.start(.sync)
    case .move(let uuid, let status):
      state.preview(moving: uuid, to: status, at: try session.tracker().environment.now)
      try screen.draw(state.lines)
      return try carryOut(.edit(uuid, TaskEdit(status: status)))
    case .edit(let uuid, let edit): try session.write { _ = try $0.edit(TaskReference(uuid), edit) }
    case .comment(let uuid, let text):
      try session.write { tracker in
        var edit = TaskEdit()
        edit.comment = (try tracker.userName(), text)
        _ = try tracker.edit(TaskReference(uuid), edit)
      }
    case .openEditor(let uuid):
      defer { resize() }
      try screen.closed { try session.write { try session.editTask(TaskReference(uuid), $0) } }
    case .project(let uuid?, let edit): try session.write { _ = try $0.editProject(.uuid(uuid), edit) }
    case .project(nil, let edit): try session.write { _ = try $0.addProject(edit) }
    case .setSync(let mode):
      try SettingsEditor(from: session.root, environment: session.tracker().environment).set(
        .sync, to: mode.rawValue)
      if state.data.syncMode == .off {
        try session.start(session.tracker().remoteName() == nil ? .numbering : .sync)
      }
    case .add(let name, let description, let type, let project):
      let request: JSON = [
        "name": .string(name), "description": .string(description), "type": .string(type.rawValue),
        "projectId": .string(project.description),
      ]
      session.unsavedForm = state.form
      try session.start(.adding, input: request.encoded())
      state.isAdding = true
    }
    let warnings = session.warnings
    reload()
    state.closeForm()
    if let warning = warnings.last(where: { !state.data.problems.contains($0) }) {
      state.notice = (warning, Style(.yellow))
    }
  }
}
