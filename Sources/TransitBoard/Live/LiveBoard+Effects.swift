import TransitBase
import TransitHistory
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitSystem
import TransitTerminal

extension LiveBoard {
  /// A refusal shows in the status line.
  func perform(_ effect: Effect) {
    do {
      try carryOut(effect)
    } catch {
      reload()
      state.report(TransitError(error))
    }
  }

  /// Shows what came of a request. A refusal opens its form again, with all that was typed.
  func show(_ answer: RequestQueue.Answer) {
    let (entry, reply) = answer
    if let sync = reply.aftermath.automaticSync { automaticSyncs.append(sync) }
    if case .add = entry.request { state.addsUnderWay -= 1 }
    reload()
    show(reply.warnings)
    switch reply.result {
    case .failure(let refusal):
      state.report(refusal)
      if let form = entry.form { reopen(form, after: refusal) }
    case .success(.syncStopped(let refusal)): state.report(refusal)
    case .success(.added(let uuid)): state.reveal(added: uuid)
    case .success(.triaged(let notice)):
      if let notice, state.notice == nil { state.notice = (notice, .plain) }
    case .success(.undid(let subject)): state.notice = ("Undid \(subject.quoted).", .plain)
    case .success(.done), .success(.turnedSyncOn):
      if case .project(nil, _) = entry.request { state.offerTaskInNewProject() }
    }
  }

  /// Sees every request through after the board has closed, and throws the first refusal.
  func finishRequests(telling tell: (String) -> Void) throws {
    var refusals: [TransitError] = []
    var patience = Self.unannouncedWait
    while !requests.pending.isEmpty {
      guard let (entry, reply) = requests.takeAnswer() else {
        try waitForAnswer(milliseconds: &patience, telling: tell)
        continue
      }
      for warning in reply.warnings { tell("warning: " + warning.shellText) }
      if case .success(.syncStopped(let refusal)) = reply.result {
        tell("warning: " + refusal.message.shellText)
      }
      guard case .failure(let refusal) = reply.result else { continue }
      refusals.append(refusal)
      for line in entry.form?.typedLines ?? [] { tell("Not saved: " + line) }
    }
    if let first = refusals.first { throw first }
  }

  /// The board's own signal handler stays in place, since a plain Ctrl-C could end a write half way.
  private func waitForAnswer(milliseconds patience: inout Int, telling tell: (String) -> Void) throws {
    switch try screen.terminal.wait(milliseconds: patience, watcher: nil, alarm: alarm) {
    case .timedOut:
      tell("Waiting for the remote or a lock. Press Ctrl-C to stop waiting.")
      patience = .max
    case .endRequested(let signal):
      let count = requests.pending.count(where: \.isUserChange)
      if count > 0 { tell("Stopped, so \(count.counting("change")) may not have been made.") }
      for line in requests.pendingForms.flatMap(\.typedLines) { tell("Perhaps not saved: " + line) }
      Interruptions.deliver(signal)
    case .input, .resized, .suspendRequested, .filesChanged, .alarmRang: break
    }
  }

  /// After a conflict, saving again overwrites what the notice names.
  private func reopen(_ refused: Form, after refusal: TransitError) {
    var form = refused
    // If the task cannot be read, the refusal stands, and the next save says why.
    if refusal.code == .conflict, let original = form.original,
      let current = service.task(TaskReference(original.uuid)).result.success?.detail.task
    {
      form.original = current
      let change = TaskChange(before: original, after: current).phrases.joined(separator: ", ")
      state.notice = ("Changed while you edited: \(change). Save again to use your values.", Style(.yellow))
    }
    state.reopen(form)
  }

  /// Gives up the terminal, to a program or the shell that may stop this process. A request that was stopped half way
  /// would keep its lock from every other command, so all end first.
  private func leavingScreen(for body: () throws -> Void) throws {
    if !requests.pending.isEmpty {
      state.notice = ("Waiting for changes to finish…", .plain)
      try screen.draw(state.lines)
      state.notice = nil
    }
    while let answer = requests.awaitAnswer() { show(answer) }
    defer { resize() }
    try screen.closed(body)
  }

  private func carryOut(_ effect: Effect) throws {
    switch effect {
    case .quit:
      isRunning = false
    case .suspend:
      try leavingScreen(for: screen.terminal.suspend)
      reload()
    case .open(let task):
      state.open(try reader.sheet(of: task))
    case .openHistory:
      try screen.draw(state.lines)
      reload()
    case .pickItem(let task):
      // An earlier tick that is still on its way would show as not made.
      while requests.pending.contains(where: \.isTick), let answer = requests.awaitAnswer() { show(answer) }
      state.pickItem(of: try reader.sheet(of: task).task)
    case .pickView:
      let reply = service.views()
      state.pickView(among: try reply.result.get())
      show(reply.warnings)
    case .openEditor(let uuid):
      try openEditor(on: uuid)
    case .request(let request):
      try submit(request)
    }
  }

  private func submit(_ request: Request) throws {
    if request.isSync, requests.pending.contains(where: \.isSync) { return }
    let form = state.takeForm()
    state.anticipate(request, at: service.environment.now)
    // The request will keep every core busy, so what it changes is drawn first.
    let drawing = Result { try screen.draw(state.lines) }
    requests.add(request, from: form)
    if case .add = request { state.addsUnderWay += 1 }
    try drawing.get()
    if request.isSync { reload() }
  }

  private func openEditor(on uuid: UUID) throws {
    let client = ServiceClient(of: service)
    defer { automaticSyncs += client.automaticSyncs }
    try leavingScreen { try editTask(TaskReference(uuid), client) }
    reload()
    show(client.warnings)
  }

  /// Those about broken files are in the status line already.
  private func show(_ warnings: [Message]) {
    if let warning = warnings.map(\.boardText).last(where: { !state.data.problems.contains($0) }) {
      state.notice = (warning, Style(.yellow))
    }
  }
}
