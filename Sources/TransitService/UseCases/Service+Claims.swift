import TransitModel
import TransitStore
import TransitSync

/// Who takes or ends a claim, and on what terms.
package struct ClaimTerms {
  /// Nil for the git user.
  let holder: String?
  /// Such as `2h`; nil for the usual length.
  let length: String?
  /// Keeps off only this clone's workers, and uses no network.
  let isLocal: Bool

  package init(holder: String?, length: String?, isLocal: Bool) {
    self.holder = holder
    self.length = length
    self.isLocal = isLocal
  }

  fileprivate func claimant(with writer: Writer) throws -> Claimant {
    try Claimant(holder, isLocal: isLocal, with: writer)
  }
}

extension Service {
  package func nextTasks(matching query: TaskQuery, inAllProjects: Bool) -> Reply<NextTasks> {
    read { try NextTasks(query, inAllProjects: inAllProjects, in: $0) }
  }

  package func claim(_ reference: TaskReference, on terms: ClaimTerms) -> Reply<TaskDetail> {
    write { try terms.claimant(with: $0).claim(reference, for: terms.length).detail }
  }

  package func claimNext(matching query: TaskQuery, inAllProjects: Bool, on terms: ClaimTerms) -> Reply<
    TaskDetail
  > {
    write {
      try terms.claimant(with: $0).claimNext(query, inAllProjects: inAllProjects, for: terms.length).detail
    }
  }

  /// The claim is the one that ended; nil if there was none.
  package func release(_ reference: TaskReference, on terms: ClaimTerms, force: Bool) -> Reply<
    (task: TaskSummary, claim: Claim?)
  > {
    write { try terms.claimant(with: $0).release(reference, force: force) }
  }

  /// Learns others' claims and tells of finished work, leaving the branch alone.
  package func exchangeClaims() -> Reply<Void> {
    write { try ClaimExchange(in: $0.workspace).run() }
  }
}
