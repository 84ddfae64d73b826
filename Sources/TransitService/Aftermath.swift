import TransitBase
import TransitStore
import TransitSync
import TransitSystem

/// What a write has left behind and set going.
package struct Aftermath: Sendable {
  /// Oldest first. `undo` takes any of them.
  package private(set) var commits: [String] = []
  /// The folder of the tracker that the write went to.
  package private(set) var folder: String?
  /// The sync that was started, if the setting is `auto`.
  package private(set) var automaticSync: DetachedProcess?
  /// Whether the syncing that follows a write has yet to be done, since it could change a file that is open.
  package private(set) var isHeldBack = false
  /// Whether others have been told of finished work, and so must get its task too.
  private var mustPublish = false

  init() {}

  /// Does what follows every write. The write has succeeded either way, so a failure here is a warning.
  init(followingUp writer: Writer) {
    let workspace = writer.workspace
    folder = workspace.folder.path
    commits = writer.changes.commits.map(\.description)
    do {
      let exchange = ClaimExchange(in: workspace)
      if try exchange.isDue(after: writer.changes.tasks) {
        let isLocal = exchange.concernsOnlyThisClone(writer.changes.tasks)
        try exchange.run()
        mustPublish = !isLocal
      }
    } catch {
      workspace.warn(TransitError(error).message)
    }
    guard !commits.isEmpty else { return }
    isHeldBack = workspace.hasOpenFiles
    if !isHeldBack { automaticSync = sync(in: workspace) }
  }

  fileprivate func sync(in workspace: Workspace) -> DetachedProcess? {
    do {
      if mustPublish { try ClaimExchange(in: workspace).publishTasks() }
    } catch {
      workspace.warn(TransitError(error).message)
    }
    do {
      return try Sync.startIfAutomatic(in: workspace)
    } catch {
      workspace.warn(TransitError(error).message)
      return nil
    }
  }
}

extension Service {
  /// Does the syncing that was held back, now that no file is open.
  package func resume(_ aftermath: Aftermath) -> Reply<DetachedProcess?> {
    reply { aftermath.sync(in: try $0.workspace(for: .writing)) }
  }
}
