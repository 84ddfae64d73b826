import TransitBase
import TransitModel
import TransitStore

/// Everything that a person or an agent can ask of a tracker. Front ends call this, and nothing below it.
///
/// Each call opens the tracker anew, so a service can be kept for as long as a server runs, and used from any thread.
package struct Service: Sendable {
  package var environment: Environment
  /// Where to start looking for the tracker, instead of `TRANSIT_DIR` and the working directory.
  package var directory: String?
  /// A directory in another work tree of the tracker's repository, whose tracker is to be used instead.
  package var workTree: String?
  /// False leaves changes uncommitted, whatever the settings say.
  package var mayCommit = true
  /// Where there is one, calls that only read share its snapshot.
  package var keeper: SnapshotKeeper?

  package init(directory: String?, environment: Environment) {
    self.directory = directory
    self.environment = environment
  }

  /// For reading the dates that a user types. The settings are read only if a range needs the week's first day.
  package var calendar: DateRange.Calendar {
    DateRange.Calendar(now: environment.now, zone: environment.zone) {
      try settings().result.get().weekStart()
    }
  }

  /// The one way to read tasks and projects.
  func read<Value>(_ body: (Snapshot) throws -> Value) -> Reply<Value> {
    reply { call in
      guard let keeper else { return try body(call.workspace().snapshot()) }
      return try keeper.read(in: call, body)
    }
  }

  /// The usual way to a change: it opens the tracker for writing, and follows the write up.
  func write<Value>(
    committing policy: Transaction.CommitPolicy = .asConfigured, _ body: (Writer) throws -> Value
  )
    -> Reply<Value>
  {
    reply { try body($0.writer(for: $0.workspace(for: .writing), committing: policy)) }
  }

  /// Runs a call, and follows up whatever it has written, even if it failed later.
  ///
  /// Each warning is gathered once. The environment's own listener hears of it at once, too.
  func reply<Value>(warnsOfBrokenFiles: Bool = true, _ body: (Call) throws -> Value) -> Reply<Value> {
    let warnings = WarningList(passingOnTo: environment.listener.warning)
    var listening = self
    listening.environment.listener.warning = { warnings.add($0) }
    listening.environment.listener.brokenFile = { if warnsOfBrokenFiles { warnings.add($0.message) } }
    let call = Call(to: listening, gathering: warnings)
    let result = Result { try body(call) }.mapError(TransitError.init)
    let aftermath = call.writer.map(Aftermath.init) ?? Aftermath()
    return Reply(result: result, warnings: warnings.all, aftermath: aftermath)
  }

  func allowing(_ policy: Transaction.CommitPolicy) -> Transaction.CommitPolicy {
    mayCommit ? policy : .never
  }
}
