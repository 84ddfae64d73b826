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
    if case .success(.turnedSyncOn) = reply.result { requests.add(.catchUp) }
    reload()
    show(reply.warnings)
    switch reply.result {
    case .failure(let refusal):
      if let form = entry.form { state.reopen(form) }
      state.report(refusal)
    case .success(.syncStopped(let refusal)): state.report(refusal)
    case .success(.added(let uuid)): state.reveal(added: uuid)
    case .success(.undid(let subject)): state.notice = ("Undid \(subject.quoted).", .plain)
    case .success(.done), .success(.turnedSyncOn):
      if case .project(nil, _) = entry.request { state.offerTaskInNewProject() }
    }
  }

  /// Sees every request through after the board has closed, and throws the first refusal.
  func finishRequests(telling tell: (String) -> Void) throws {
    if requests.pending.contains(where: { !$0.isUserChange }) {
      tell("Waiting for the remote. Ctrl-C ends that.")
    }
    var refusals: [TransitError] = []
    while let (entry, reply) = requests.awaitAnswer(where: { _ in true }) {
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

  private func carryOut(_ effect: Effect) throws {
    switch effect {
    case .quit:
      isRunning = false
    case .suspend:
      try screen.closed {
        // A request that was stopped half way would keep its lock from every other command.
        while let answer = requests.awaitAnswer(where: { _ in true }) { show(answer) }
        screen.terminal.suspend()
      }
      resize()
      reload()
    case .open(let task):
      state.open(try BoardReader(service: service).sheet(of: task))
    case .openHistory:
      try screen.draw(state.lines)
      reload()
    case .openEditor(let uuid):
      try openEditor(on: uuid)
    case .request(let request):
      submit(request)
    }
  }

  private func submit(_ request: Request) {
    if request.isSync, requests.pending.contains(where: \.isSync) { return }
    requests.add(request, from: state.takeForm())
    state.preview(request, at: service.environment.now)
    if case .add = request { state.addsUnderWay += 1 }
    if request.isSync { reload() }
  }

  private func openEditor(on uuid: UUID) throws {
    let client = ServiceClient(of: service)
    defer {
      automaticSyncs += client.automaticSyncs
      resize()
    }
    try screen.closed {
      while let answer = requests.awaitAnswer(where: \.isUserChange) { show(answer) }
      try editTask(TaskReference(uuid), client)
    }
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
