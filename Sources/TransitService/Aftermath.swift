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
  init(followingUp tracker: Tracker) {
    commits = tracker.commits.map(\.description)
    do {
      if tracker.hasEndedLease { try tracker.exchangeClaims() }
    } catch {
      tracker.warn(TransitError(error).message)
    }
    do {
      if !commits.isEmpty { automaticSync = try Sync.startIfAutomatic(in: tracker) }
    } catch {
      tracker.warn(TransitError(error).message)
    }
  }
}
