import TransitBase
import TransitGit
import TransitStore

extension Workspace {
  /// Whether this command has handed off or finished a claimed task. No other needs the network.
  package var hasEndedLease: Bool {
    if written.isEmpty { return false }
    let claims = knownClaims()
    return written.contains { claims[$0.uuid]?.isEnded(by: $0, from: viewpoint) == true }
  }

  /// Learns others' claims, and turns each lease whose work is over into a record.
  package func exchangeClaims() throws {
    let subject = { (_: inout ClaimStore.Claims) in ClaimStore.tidying }
    do {
      try ClaimStore(of: self).update(subject)
    } catch let failure as Remote.Failure {
      try ClaimStore(of: self, isLocal: true).update(subject)
      let refusal = TransitError(failure)
      throw TransitError(
        refusal.code, refusal.cause, remedy: "Other clones learn of finished work at the next claim or sync.")
    }
  }
}
