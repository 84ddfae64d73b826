import TransitBase
import TransitModel
import TransitStore

/// What the steps of one run of a bridge share.
final class Run {
  let bridge: Bridge
  let workspace: Workspace
  let reader: IssueReader
  let log: BridgeLog
  let lease: Lease
  let journal: Journal
  let tasks: LinkedTasks
  var report: BridgeReport
  /// For the log, at the end.
  var deliveries: [SharedState.PastDelivery] = []

  init(of bridge: Bridge, with writer: Writer, isDryRun: Bool) throws {
    self.bridge = bridge
    workspace = writer.workspace
    report = BridgeReport(bridge: bridge, isDryRun: isDryRun)
    reader = try IssueReader(for: bridge, in: workspace)
    log = try BridgeLog(of: bridge, in: workspace)
    lease = try Lease(in: log, for: reader.client, workspace: workspace)
    if !isDryRun { try lease.awaitEarlierWrite() }
    journal = try Journal(of: bridge, in: workspace)
    tasks = try LinkedTasks(of: bridge, with: writer, isDryRun: isDryRun)
  }

  var isDryRun: Bool { report.isDryRun }

  var editor: IssueEditor { IssueEditor(reader: reader, lease: lease) }

  func outgoing(of task: Task, link: IssueLink) -> Outgoing {
    Outgoing(of: task, base: link.agreed, parameters: reader.adapter.parameters)
  }

  /// For something that the next run tries again.
  func fail(_ message: Message) {
    report.failureCount += 1
    workspace.warn(message)
  }

  /// Tells other clones what was done, and lets them write.
  ///
  /// Without it they wait a little longer and read a little more, so a failure is a warning.
  func finish(leaving bookmark: Bookmark?) {
    guard !isDryRun, lease.isHeld || bookmark != nil || !deliveries.isEmpty else { return }
    do {
      try log.update("Record a run") { state in
        lease.release(in: &state)
        state.add(deliveries)
        if let bookmark { state.add(bookmark) }
      }
    } catch {
      workspace.warn("This run's progress was not saved for the next run. \(TransitError(error).message)")
    }
  }

  /// Runs `body`, and keeps in the report whatever stops it.
  func attempt(_ body: () throws -> Void) {
    do {
      try body()
    } catch let refusal as Refusal {
      report.refusal = reader.client.stop(for: refusal)
    } catch {
      report.refusal = TransitError(error)
    }
  }
}

extension IssueLink {
  /// `gh-123`
  var reference: String { Self.reference(to: number) }
}

extension Task {
  /// Nil also if the link has ended.
  func liveLink(through bridge: Bridge) -> IssueLink? {
    self[linkThrough: bridge.name].flatMap { $0.end == nil ? $0 : nil }
  }
}
