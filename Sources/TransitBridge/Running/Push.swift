import TransitBase
import TransitModel
import TransitStore

/// Sends the changes of linked tasks, one task at a time, each just after its issue has been read.
struct Push {
  /// A change that takes two writes would never get through a limit that allows one at a time.
  private static let mostAttempts = 10

  let run: Run
  let inbox: Inbox

  func sendAll() throws {
    var waiting: [UUID] = []
    for (task, link) in run.tasks.live {
      let outgoing = run.outgoing(of: task, link: link)
      warn(of: outgoing.obstacles, in: task)
      if !outgoing.changes.isEmpty { waiting.append(task.uuid) }
    }
    for (index, uuid) in waiting.enumerated() {
      run.workspace.environment.reportProgress("Sending", index, waiting.count)
      try send(uuid)
    }
  }

  func warn(of obstacles: [String], in task: Task) {
    for obstacle in obstacles { run.fail("A part of \(task.handle) was not sent. \(obstacle)") }
  }

  func send(_ uuid: UUID) throws {
    if !run.isDryRun { try run.lease.take() }
    for _ in 0..<Self.mostAttempts {
      run.reader.client.awaitTurnToWrite()
      guard let fetched = try inbox.refresh(uuid), let task = run.tasks.all[uuid],
        let link = run.tasks.links[uuid]
      else { return }
      let changes = run.outgoing(of: task, link: link).changes
      if run.isDryRun {
        for change in changes {
          run.report.note(change.described(for: fetched.issue), for: task.summary, url: link.url)
        }
        return
      }
      do {
        return try send(changes, with: ChangeSender(in: run, task: task, link: link, fetched: fetched))
      } catch is WriteDelayed {
        continue
      }
    }
    run.fail(
      "\(run.bridge.host) keeps limiting the writes for \(run.tasks.all[uuid]?.handle ?? uuid.short). The next run tries again."
    )
  }

  /// What has arrived is saved, whatever becomes of the rest.
  private func send(_ changes: [Outgoing.Change], with original: ChangeSender) throws {
    var sender = original
    let uuid = sender.task.uuid
    try run.journal.note(changes.flatMap(\.expectedDeliveries), for: uuid)
    let outcome = Result { try sender.send(changes) }
    if !sender.deliveries.isEmpty {
      let time = run.reader.client.now
      run.deliveries += sender.deliveries.map {
        SharedState.PastDelivery(issueNumber: sender.link.number, time: time, delivery: $0)
      }
      try run.tasks.changeLink(of: uuid) { link in
        for delivery in sender.deliveries { link.agreed.take(delivery) }
        link.agreed.lastDelivery = max(time, link.agreed.lastDelivery ?? time)
      }
    }
    try outcome.get()
    if !run.lease.isInDoubt { try run.journal.forget(uuid) }
  }
}
