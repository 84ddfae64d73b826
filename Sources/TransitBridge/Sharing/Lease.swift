import TransitBase
import TransitStore
import TransitSystem

/// The right to write to a host, which one clone has at a time.
///
/// A write whose answer never came may still be carried out. So nobody looks for its result, let alone repeats it, until
/// the host's time for it is over: other clones because the lease lasts that long, and this one because of a mark on disk.
final class Lease {
  /// In units of a request's longest time. It is renewed at half, which leaves one for a write and one for its doubt.
  private static let lengthFactor = 4
  private static let pollMilliseconds = 500
  private static let cloneFileName = "bridge-clone"

  private(set) var isHeld = false
  /// Whether a write of this run may yet be carried out.
  private(set) var isInDoubt = false

  private let log: BridgeLog
  private let client: HostClient
  private let workspace: Workspace
  private let folder: Folder
  private let markName: String
  private let length: Int
  /// The lock of a run ensures that an earlier holder with this name has ended.
  private lazy var clone = Result { try cloneName() }

  init(in log: BridgeLog, for client: HostClient, workspace: Workspace) throws {
    self.log = log
    self.client = client
    self.workspace = workspace
    folder = try workspace.stateFolder(shared: true)
    markName = client.bridge.key + ".writing"
    length = client.patience * Self.lengthFactor
  }

  /// Waits until no write of an earlier run can still be on its way.
  func awaitEarlierWrite() throws {
    guard folder.contains(markName) else { return }
    let age = try Clock.millisecondsSince1970 - folder.modificationTime(of: markName)
    let wait = min(client.patience, client.patience - age)
    if wait > 0 {
      workspace.warn(
        "The last run did not hear back from \(client.bridge.host). Waiting, so that nothing is sent twice.")
      Clock.sleep(milliseconds: wait)
    }
    try folder.remove(markName)
  }

  /// Waits for another clone to finish, or for the lease of one that has died to run out.
  func take() throws {
    if isHeld { return }
    try client.requireCredential()
    let start = Clock.uptime
    let longestWait = length + client.patience
    while true {
      try log.fetch()
      isHeld = try extend { holder in holder.map { $0.until < client.now } ?? true }
      if isHeld { return }
      guard Clock.uptime - start < longestWait else {
        throw TransitError(
          .repositoryBusy, "Another clone is sending to \(client.bridge.name), so this one has sent nothing.",
          remedy: "Try again when it has finished.")
      }
      workspace.environment.reportProgress(
        "Waiting for another clone", (Clock.uptime - start) / 1000, longestWait / 1000)
      Clock.sleep(milliseconds: Self.pollMilliseconds)
    }
  }

  /// Runs one write.
  func covering<Value>(_ write: () throws -> Value) throws -> Value {
    try renewIfDue()
    try folder.write([], to: markName)
    let result = Result(catching: write)
    if case .failure(let error) = result,
      (error as? Curl.Failure)?.mayHaveArrived ?? (error as? Refusal)?.isFault ?? false
    {
      isInDoubt = true
      try folder.write([], to: markName)
    }
    if !isInDoubt { try folder.remove(markName) }
    return try result.get()
  }

  /// As part of a run's last change to the log. After a doubtful write it is left to run out.
  func release(in state: inout SharedState) {
    if isHeld, !isInDoubt, state.holder?.clone == clone.success { state.holder = nil }
  }

  private func renewIfDue() throws {
    guard let until = log.state.holder?.until, until.milliseconds - client.now.milliseconds >= length / 2,
      log.state.holder?.clone == clone.success
    else {
      isHeld = try extend { _ in false }
      if isHeld { return }
      throw TransitError(
        .repositoryBusy, "Another clone took over sending to \(client.bridge.name) while this one waited.",
        remedy: "Try again when it has finished.")
    }
  }

  /// Returns whether this clone has it now.
  private func extend(orTakeIf isFree: (SharedState.Holder?) -> Bool) throws -> Bool {
    let name = try clone.get()
    try log.update("Take the lease") { state in
      guard state.holder?.clone == name || isFree(state.holder) else { return }
      state.holder = SharedState.Holder(
        clone: name, until: Timestamp(milliseconds: client.now.milliseconds + length))
    }
    return log.state.holder?.clone == name
  }

  /// Clones on two machines may have one path, and a clone that was copied has the other's files.
  private func cloneName() throws -> String {
    if !folder.contains(Self.cloneFileName) {
      try folder.write(Array(UUID.random().description.utf8), to: Self.cloneFileName)
    }
    return UUID.derived(from: String(utf8: try folder.read(Self.cloneFileName)) + folder.path).description
  }
}
