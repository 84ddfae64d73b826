import TransitBase
import TransitStore
import TransitSync
import TransitSystem

/// What a write has left behind and set going.
package struct Aftermath: Sendable {
  /// Oldest first. `undo` takes any of them.
  package private(set) var commits: [String] = []
  /// The sync that was started, if the setting is `auto`.
  package private(set) var automaticSync: DetachedProcess?

  init() {}

  /// Does what follows every write. The write has succeeded either way, so a failure here is a warning.
  init(followingUp workspace: Workspace) {
    commits = workspace.commits.map(\.description)
    do {
      if workspace.hasEndedLease { try workspace.exchangeClaims() }
    } catch {
      workspace.warn(TransitError(error).message)
    }
    do {
      if !commits.isEmpty { automaticSync = try Sync.startIfAutomatic(in: workspace) }
    } catch {
      workspace.warn(TransitError(error).message)
    }
  }
}
