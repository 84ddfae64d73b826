import TransitBase
import TransitCounter
import TransitGit
import TransitStore

/// A bridge's `SharedState`, on a ref of its own that is changed by compare-and-swap, as the counter is.
final class BridgeLog {
  private static let fileName = "state"

  /// As it was last fetched or written.
  private(set) var state = SharedState()
  private let repository: Repository
  private let log: SwapLog

  init(of bridge: Bridge, in workspace: Workspace) throws {
    repository = try workspace.repository()
    try repository.useLibGit2()
    log = SwapLog(
      name: bridge.key, onBranch: workspace.config.refs == .branches, in: repository,
      remote: try workspace.remote())
    try fetch()
  }

  func fetch() throws {
    try log.fetch()
    state = try read(log.sources.compactMap(repository.objects.resolve).first)
  }

  /// Makes a change; again, should another clone get in first.
  func update(_ subject: String, _ change: (inout SharedState) -> Void) throws {
    var changed = state
    try log.append(isFetched: true, join: join) { tip in
      let old = try read(tip)
      changed = old
      change(&changed)
      return changed == old ? nil : draft(changed, subject)
    }
    state = changed
  }

  private func join(_ authority: ObjectID, _ other: ObjectID) throws -> SwapLog.Draft {
    var joined = try read(authority)
    joined.join(try read(other))
    return draft(joined, "Join two chains of a bridge")
  }

  private func draft(_ state: SharedState, _ subject: String) -> SwapLog.Draft {
    SwapLog.Draft(files: [Self.fileName: state.text], message: subject + "\n")
  }

  private func read(_ commit: ObjectID?) throws -> SharedState {
    let bytes = try commit.flatMap { try repository.objects.file(at: Self.fileName, in: $0) }
    return SharedState(text: String(utf8: bytes ?? []))
  }
}
