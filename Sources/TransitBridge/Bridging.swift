import TransitBase
import TransitModel
import TransitStore

/// The two things that can be asked of a bridge. Each reports what it did, even where it had to stop.
package struct Bridging {
  package struct Options: Sendable {
    package var isDryRun = false
    package var onlyPulls = false
    /// Reads every issue, and not only those that have changed.
    package var readsAll = false

    package init() {}
  }

  private let bridge: Bridge
  private let writer: Writer

  package init(over bridge: Bridge, with writer: Writer) {
    self.bridge = bridge
    self.writer = writer
  }

  package func sync(_ options: Options) -> BridgeReport {
    inTurn(isDryRun: options.isDryRun) { run in
      let inbox = Inbox(in: run)
      let pull = Pull(in: run, inbox: inbox, readsAll: options.readsAll)
      run.attempt {
        try requireProject(in: run.tasks.snapshot)
        try pull.bringChanges()
        try pull.settleBases()
        if !options.onlyPulls { try Push(run: run, inbox: inbox).sendAll() }
        try pull.readPastFreshChanges()
      }
      run.finish(leaving: pull.newBookmark)
    }
  }

  /// If any of the tasks cannot be published, none is.
  package func publish(_ tasks: [Task], isDryRun: Bool) throws -> BridgeReport {
    let unlinked = tasks.filter { $0.liveLink(through: bridge) == nil }
    // Working out the text also refuses one that the host would not take.
    let previews = try unlinked.map { task in
      let changes = try Publisher.preview(of: task, for: bridge, at: workspace.environment.now)
      return BridgeReport.Sending(task: task.summary, url: nil, isNewIssue: true, changes: changes)
    }
    if isDryRun, unlinked.count == tasks.count {
      return BridgeReport(bridge: bridge, isDryRun: true, sent: previews)
    }
    return inTurn(isDryRun: isDryRun) { run in
      let inbox = Inbox(in: run)
      // It reads nothing, and only carries the bookmark over to the new links.
      let pull = Pull(in: run, inbox: inbox, readsAll: false)
      run.attempt { try Publisher(run: run, inbox: inbox).publish(tasks.map(\.uuid)) }
      run.finish(leaving: pull.newBookmark)
    }
  }

  private var workspace: Workspace { writer.workspace }

  /// One run at a time in a clone and all its worktrees.
  private func inTurn(isDryRun: Bool, _ body: (Run) -> Void) -> BridgeReport {
    do {
      try workspace.settings().requireSyncOn()
      try workspace.requireNoGitOperation()
      return try workspace.stateFolder(shared: true).withLock("bridge.lock") {
        let run = try Run(of: bridge, with: writer, isDryRun: isDryRun)
        body(run)
        return run.report
      }
    } catch {
      return BridgeReport(bridge: bridge, isDryRun: isDryRun, refusal: TransitError(error))
    }
  }

  private func requireProject(in snapshot: Snapshot) throws {
    guard !snapshot.projects.all.contains(where: { $0.key == bridge.project }) else { return }
    throw TransitError(
      .projectNotFound,
      "The project \(bridge.project.quoted), where \(bridge.name) puts its tasks, does not exist here.",
      remedy: "Add the bridge again, with \(.argument(.project)).")
  }
}
