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

  /// For what needs no task or project.
  func inspect<Value>(_ body: (Workspace) throws -> Value) -> Reply<Value> {
    reply { try body(open(in: $0)) }
  }

  /// The one way to read.
  func read<Value>(_ body: (Snapshot) throws -> Value) -> Reply<Value> {
    inspect { try body($0.snapshot()) }
  }

  /// The one way to a change. Whatever `body` has written is followed up, even if it fails later.
  func write<Value>(
    committing policy: Transaction.CommitPolicy = .asConfigured, _ body: (Writer) throws -> Value
  )
    -> Reply<Value>
  {
    write(committing: policy, opening: open, body)
  }

  func write<Value>(
    committing policy: Transaction.CommitPolicy = .asConfigured, warnsOfBrokenFiles: Bool = true,
    opening: (Environment) throws -> Workspace, _ body: (Writer) throws -> Value
  ) -> Reply<Value> {
    var aftermath = Aftermath()
    var reply = reply(warnsOfBrokenFiles: warnsOfBrokenFiles) { environment in
      let writer = writer(for: try opening(environment), committing: policy)
      defer { aftermath = Aftermath(followingUp: writer) }
      return try body(writer)
    }
    reply.aftermath = aftermath
    return reply
  }

  func writer(for workspace: Workspace, committing policy: Transaction.CommitPolicy) -> Writer {
    Writer(for: workspace, committing: mayCommit ? policy : .never)
  }

  /// Gathers what `body` warns of, each warning once. The environment's own listener hears of it at once, too.
  func reply<Value>(warnsOfBrokenFiles: Bool = true, _ body: (Environment) throws -> Value) -> Reply<Value> {
    let warnings = WarningList(passingOnTo: environment.listener.warning)
    var listening = environment
    listening.listener.warning = { warnings.add($0) }
    listening.listener.brokenFile = { if warnsOfBrokenFiles { warnings.add($0.message) } }
    let result = Result { try body(listening) }.mapError(TransitError.init)
    return Reply(result: result, warnings: warnings.all)
  }

  func open(in environment: Environment) throws -> Workspace {
    let found = try Workspace(from: directory, environment: environment)
    return try workTree.map(found.inWorkTree) ?? found
  }
}
