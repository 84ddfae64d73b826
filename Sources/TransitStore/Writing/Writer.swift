/// Runs the transactions of one request, and adds up what they change.
///
/// A request takes several where it needs the network in between, as `add` does for its number.
package final class Writer {
  package let workspace: Workspace
  package private(set) var changes = Transaction.Changes()
  let commitPolicy: Transaction.CommitPolicy

  package init(for workspace: Workspace, committing commitPolicy: Transaction.CommitPolicy) {
    self.workspace = workspace
    self.commitPolicy = commitPolicy
  }

  package func transact<Value>(evenDuringGitOperation: Bool = false, _ body: (Transaction) throws -> Value)
    throws
    -> Value
  {
    let options = Transaction.Options(
      commitPolicy: commitPolicy, runsDuringGitOperation: evenDuringGitOperation)
    return try Transaction.run(in: workspace, options: options, noting: &changes, body)
  }

  /// The tracker with no other writer's change half made.
  func settledSnapshot(evenDuringGitOperation: Bool = false) throws -> Snapshot {
    try transact(evenDuringGitOperation: evenDuringGitOperation) { transaction in
      _ = try transaction.snapshot.scan()
      return try transaction.snapshot
    }
  }
}
