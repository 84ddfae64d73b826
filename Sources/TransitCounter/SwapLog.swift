import TransitGit
import TransitSystem

/// A chain of commits on a ref of its own, extended only by compare-and-swap, so that writers take turns.
package struct SwapLog {
  /// The next commit: its whole tree, and its message.
  package struct Draft {
    let files: [String: String]
    let message: String
  }

  let repository: Repository
  package let ref: String

  package init(ref: String, in repository: Repository) {
    self.ref = ref
    self.repository = repository
  }

  package func tip() throws -> ObjectID? { try repository.objects.resolve(ref) }

  /// Adds the commit that `draft` makes from the tip, if it makes one. When another writer gets in
  /// first, `draft` is asked again with the new tip.
  func append(_ draft: (ObjectID?) throws -> Draft?) throws {
    var backoff = Backoff(forMilliseconds: 10_000)
    repeat {
      let tip = try tip()
      guard let draft = try draft(tip) else { return }
      let commit = try write(draft, parents: tip.map { [$0] } ?? [])
      if try repository.objects.swap(ref, from: tip, to: commit, reason: "transit", by: identity()) { return }
    } while backoff.wait()
    throw GitError("update \(ref)", reason: "other writers keep getting in first")
  }

  private func write(_ draft: Draft, parents: [ObjectID]) throws -> ObjectID {
    let objects = repository.objects
    let files = try draft.files.mapValues { TreeEntry?(TreeEntry(try objects.writeBlob(Array($0.utf8)))) }
    // Without the nonce, two racers could build one commit, and git would tell both that they won.
    let message = draft.message + "\nnonce: \(String(UInt64.random(in: 0 ... .max), radix: 16))\n"
    return try objects.writeCommit(
      tree: objects.writeTree(nil, setting: files), parents: parents, message: message, by: identity())
  }

  private func identity() throws -> Identity {
    try repository.identity() ?? Identity(name: "Transit", email: "transit@localhost")
  }
}
