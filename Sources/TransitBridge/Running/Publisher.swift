import TransitBase
import TransitModel
import TransitStore

/// Gives tasks their issues: the only way in which a task that has no link becomes public.
struct Publisher {
  let run: Run
  let inbox: Inbox

  /// All that an issue for a task would be given, or why it cannot be. It needs no network.
  static func preview(of task: Task, for bridge: Bridge, at now: Timestamp) throws -> [BridgeReport.Change] {
    var base = Base(publishing: task, at: now)
    base.fields[.name] = []
    base.fields[.description] = [Agreement(on: Digest(of: ""))]
    let outgoing = Outgoing(of: task, base: base, parameters: bridge.adapter.parameters)
    if let obstacle = outgoing.obstacles.first {
      throw TransitError(
        .invalidInput, "\(task.handle) cannot be published. \(obstacle)", remedy: "Nothing was sent.")
    }
    return outgoing.changes.map { $0.described(for: Issue()) }
  }

  /// A task that has its issue sends again whatever has been left different.
  func publish(_ uuids: [UUID]) throws {
    // This finds a renamed repository, and the host's time.
    _ = try run.reader.issues(query: run.reader.issuesQuery(since: nil))
    if !run.isDryRun { try run.lease.take() }
    let push = Push(run: run, inbox: inbox)
    for (index, uuid) in uuids.enumerated() {
      run.workspace.environment.reportProgress("Publishing", index, uuids.count)
      guard let task = run.tasks.all[uuid] else { continue }
      if let link = task.liveLink(through: run.bridge) {
        try resend(task, to: link.url)
      } else if try !linkEarlierIssue(of: task) {
        try createIssue(for: task)
      }
      guard let linked = run.tasks.all[uuid], let link = linked.liveLink(through: run.bridge) else {
        continue
      }
      let outgoing = run.outgoing(of: linked, link: link)
      push.warn(of: outgoing.obstacles, in: linked)
      if !outgoing.changes.isEmpty { try push.send(uuid) }
    }
  }

  /// Finds the issue that another clone or a run that was cut short has created, or that the task came from.
  private func linkEarlierIssue(of task: Task) throws -> Bool {
    if let issue = try inbox.ownership.issue(publishedFrom: task.uuid) {
      var base = Base(publishing: task, at: run.workspace.environment.now)
      // Which version was published is not known here.
      base.fields[.name] = []
      base.fields[.description] = []
      let link = inbox.ownership.link(to: issue, base: run.journal.baseOfPublication(of: task.uuid) ?? base)
      _ = try inbox.save(inbox.complete(issue, readingComments: true), for: task, link: link)
      run.workspace.warn("\(task.handle) already has an issue: \(issue.url)")
    } else if let issue = try inbox.ownership.unlinkedIssue(of: task) {
      try inbox.take(issue)
      try inbox.flush()
      try resend(task, to: issue.url)
    } else {
      return false
    }
    return true
  }

  private func resend(_ task: Task, to url: String) throws {
    run.workspace.warn("\(task.handle) already has an issue: \(url)")
    try run.tasks.changeLink(of: task.uuid) { $0.agreed.forgetUnequalFields() }
  }

  /// Both the log and the journal hear of it first, so that whoever comes after a kill looks for the issue.
  private func createIssue(for task: Task) throws {
    let now = run.workspace.environment.now
    let changes = try Self.preview(of: task, for: run.bridge, at: now)
    guard !run.isDryRun else {
      return run.report.sent.append(
        BridgeReport.Sending(task: task.summary, url: nil, isNewIssue: true, changes: changes))
    }
    var base = Base(publishing: task, at: now)
    try run.journal.note(publicationOf: task.uuid, with: base)
    let start = run.reader.client.now
    try run.log.update("Begin an issue") { $0.publications[task.uuid] = .begun(start) }
    let issue = try post(task)
    try run.log.update("Record an issue") { $0.publications[task.uuid] = SharedState.Publication(of: issue) }

    base.identity = issue.identity
    for field in [SharedField.name, .description] {
      base.fields[field] = [
        Agreement(ours: field.digest(in: task), theirs: field.digest(of: field.value(in: issue)))
      ]
    }
    let link = inbox.ownership.link(to: issue, base: base)
    try run.tasks.revise([task.uuid]) { current in
      var linked = current
      linked[linkThrough: link.bridge] = link
      return linked
    }
    try run.journal.forget(task.uuid)
    let first = changes.filter { [SharedField.name, .description].contains(SharedField(rawValue: $0.field)) }
    run.report.sent.append(
      BridgeReport.Sending(task: task.summary, url: issue.url, isNewIssue: true, changes: first))
  }

  private func post(_ task: Task) throws -> Issue {
    while true {
      do {
        return try run.editor.createIssue(
          title: task.name, body: Marker.issueBody(task.description, marking: [task.uuid]))
      } catch is WriteDelayed {
        continue
      } catch let refusal as Refusal {
        if !refusal.isFault { try withdraw(task) }
        throw TransitError(
          refusal.isFault ? .remoteUnreachable : .remoteRefused,
          "\(run.bridge.name) answered \(refusal.summary), when asked for an issue for \(task.handle).",
          remedy: refusal.isFault
            ? "Run the command again; nothing will be duplicated." : "Check that the token may write issues.")
      } catch let error as TransitError where error.code == .rateLimited {
        try withdraw(task)
        throw error
      }
    }
  }

  /// No issue was created, so one that turns up with the task's marker is not ours.
  private func withdraw(_ task: Task) throws {
    try run.journal.forget(task.uuid)
    try run.log.update("Give up an issue") { $0.publications[task.uuid] = nil }
  }
}
