import TransitGit
import TransitSystem

/// A chain of commits on a ref of its own, extended only by compare-and-swap, so that writers take turns.
///
/// With a remote, the remote's ref is the authority and the swap is a fast-forward push.
package struct SwapLog {
  /// The next commit: its whole tree, and its message.
  package struct Draft {
    let files: [String: String]
    let message: String

    package init(files: [String: String], message: String) {
      self.files = files
      self.message = message
    }
  }

  /// What to say in the commit that joins two chains, given the authority's tip and the other's.
  package typealias Join = (_ authority: ObjectID, _ other: ObjectID) throws -> Draft

  package let ref: String
  let repository: Repository
  let remote: Remote?
  /// The ref, then the other place where the chain may have been kept.
  private let refs: [String]

  package init(name: String, onBranch: Bool, in repository: Repository, remote: Remote?) {
    let places = ["refs/transit/\(name)", "refs/heads/transit/\(name)"]
    refs = onBranch ? places.reversed() : places
    ref = refs[0]
    self.repository = repository
    self.remote = remote
  }

  package func tip() throws -> ObjectID? { try repository.objects.resolve(ref) }

  /// Whether this clone has commits that the remote, as last seen, has not.
  package func isAheadOfRemote() throws -> Bool {
    guard remote != nil, let local = try tip() else { return false }
    return try remoteTip().map { try !repository.isAncestor(local, of: $0) } ?? true
  }

  /// What to fetch to learn the remote's chain. As patterns, they are no error where it has none.
  package var refspecs: [String] { refs.compactMap { ref in mirror(of: ref).map { "+\(ref)*:\($0)*" } } }

  package func fetch(along others: [String] = []) throws { try remote?.fetch(refspecs + others) }

  /// Every ref that may hold a part of the chain, the most authoritative first.
  package var sources: [String] { refs.compactMap(mirror) + refs }

  /// Adds the commit that `draft` makes from the tip, if it makes one, and leaves the remote with the whole chain.
  /// When another writer gets in first, `draft` is asked again with the new tip.
  ///
  /// - Parameter isFetched: The caller has just fetched `refspecs`.
  package func append(isFetched: Bool, join: Join, _ draft: (ObjectID?) throws -> Draft?) throws {
    // Otherwise the tip last seen is taken for the remote's, which saves a round trip whenever it still is.
    if !isFetched, try remoteTip() == nil { try fetch() }
    // Each loss is another writer's progress, and on a slow line even a long wait holds only a few tries.
    var backoff = Backoff(forMilliseconds: 30_000, atLeast: 200)
    var refusals = 0
    repeat {
      let local = try tip()
      let base = try sources.compactMap(repository.objects.resolve).reduce(nil) {
        try joined($0, $1, join: join)
      }
      guard let new = try draft(base).map({ try write($0, parents: base.map { [$0] } ?? []) }) ?? base else {
        return
      }
      if let remote, try !publish(new, to: remote, refusals: &refusals) { continue }
      if try new == local || move(ref, from: local, to: new) || remote != nil { return }
    } while backoff.wait()
    throw GitError("update \(ref)", reason: "other processes keep updating it first")
  }

  /// False if another writer won. The remote's new tip has then been fetched.
  private func publish(_ commit: ObjectID, to remote: Remote, refusals: inout Int) throws -> Bool {
    let known = try remoteTip()
    if commit == known { return true }
    guard case .rejected(let reason) = try remote.push(commit, to: ref, isBranch: false) else {
      // Thanks to the nonce, a remote that has this very commit got it from us.
      if let mirror = mirror(of: ref) { _ = try move(mirror, from: known, to: commit) }
      return true
    }
    try remote.fetch(refspecs, fromPushAddress: true)
    if try remoteTip() != known { return false }
    refusals += 1
    guard Remote.mayBeRace(reason, refusals: refusals) else {
      throw Remote.Failure(remote: remote.name, kind: .refused, reason: reason)
    }
    return false
  }

  private func joined(_ authority: ObjectID?, _ other: ObjectID, join: Join) throws -> ObjectID {
    guard let authority else { return other }
    if try repository.isAncestor(other, of: authority) { return authority }
    if try repository.isAncestor(authority, of: other) { return other }
    return try write(join(authority, other), parents: [authority, other])
  }

  private func remoteTip() throws -> ObjectID? { try mirror(of: ref).flatMap(repository.objects.resolve) }

  /// Where the remote's copy of a ref is fetched to.
  private func mirror(of ref: String) -> String? {
    remote.map { "refs/transit/remotes/\($0.name)/" + ref.dropFirst("refs/".count) }
  }

  private func move(_ ref: String, from old: ObjectID?, to new: ObjectID) throws -> Bool {
    try repository.objects.swap(ref, from: old, to: new, reason: "transit", by: identity())
  }

  private func write(_ draft: Draft, parents: [ObjectID]) throws -> ObjectID {
    let objects = repository.objects
    // Without the nonce, two racers could build one commit, and git would tell both that they won.
    let message = draft.message + "\nnonce: \(String(UInt64.random(in: 0 ... .max), radix: 16))\n"
    return try objects.writeCommit(
      tree: objects.writeTree(nil, adding: draft.files), parents: parents, message: message, by: identity())
  }

  private func identity() throws -> Identity {
    try repository.identity() ?? .transit
  }
}
