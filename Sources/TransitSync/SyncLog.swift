import TransitBase
import TransitStore
import TransitSystem
import TransitViews

/// When this work tree last synced, and why the latest try failed if it did.
package struct SyncLog {
  private static let success = "last-sync"
  private static let failure = "last-sync-failure"

  private let workspace: Workspace

  package init(of workspace: Workspace) { self.workspace = workspace }

  /// A note that cannot be written must not hide how the sync went. It is plain text, so it has the shell's words.
  func record(failure: TransitError?) {
    do {
      let folder = try workspace.stateFolder()
      let now = workspace.environment.now
      try folder.write(
        Array("\(now)\n\(failure?.message.shellText ?? "")".utf8),
        to: failure == nil ? Self.success : Self.failure)
      if failure == nil { try unlessMissing { try folder.remove(Self.failure) } }
    } catch {
      workspace.warn("\(.showStatus) will not know of this sync. \(TransitError(error).cause)")
    }
  }

  package func lastSuccess() throws -> Timestamp? { try read(Self.success)?.time }

  package func lastFailure() throws -> (time: Timestamp, message: String)? { try read(Self.failure) }

  private func read(_ name: String) throws -> (time: Timestamp, message: String)? {
    guard let bytes = try unlessMissing({ try workspace.stateFolder(creating: false).read(name) }),
      let (first, rest) = String(utf8: bytes).cut(at: "\n"), let time = Timestamp(first, in: .utc)
    else { return nil }
    return (time, rest)
  }
}
