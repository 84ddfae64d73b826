import TransitBase
import TransitStore
import TransitSystem
import TransitViews

/// When this work tree last synced, and why the latest try failed if it did.
package struct SyncLog {
  /// What was tried. A fetch that works says nothing of a push that failed.
  enum Attempt: String, CaseIterable {
    case sync, fetch

    fileprivate var failure: String { "last-\(rawValue)-failure" }
  }

  private static let success = "last-sync"

  private let workspace: Workspace

  package init(of workspace: Workspace) { self.workspace = workspace }

  /// A note that cannot be written must not hide how the sync went. It is plain text, so it has the shell's words.
  func record(_ attempt: Attempt, failure: TransitError?) {
    do {
      let folder = try workspace.stateFolder()
      let now = workspace.environment.now
      if let failure {
        return try folder.write(Array("\(now)\n\(failure.message.shellText)".utf8), to: attempt.failure)
      }
      if attempt == .sync { try folder.write(Array("\(now)\n".utf8), to: Self.success) }
      for mended in attempt == .sync ? Attempt.allCases : [.fetch] {
        try unlessMissing { try folder.remove(mended.failure) }
      }
    } catch {
      workspace.warn("\(.showStatus) will not show this sync. \(TransitError(error).cause)")
    }
  }

  package func lastSuccess() throws -> Timestamp? { try read(Self.success)?.time }

  package func lastFailure() throws -> (time: Timestamp, message: String)? {
    try Attempt.allCases.compactMap { try read($0.failure) }.max { $0.time < $1.time }
  }

  private func read(_ name: String) throws -> (time: Timestamp, message: String)? {
    guard let bytes = try unlessMissing({ try workspace.stateFolder(creating: false).read(name) }),
      let (first, rest) = String(utf8: bytes).cut(at: "\n"), let time = Timestamp(first, in: .utc)
    else { return nil }
    return (time, rest)
  }
}
