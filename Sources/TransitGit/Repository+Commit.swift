import TransitSystem

extension Repository {
  /// Commits the present state of some files, deleted ones too, on top of HEAD and with nothing else.
  ///
  /// - Returns: Nil if HEAD already has them so.
  @discardableResult
  package func commit(_ paths: [String], message: String, by identity: Identity, signed: Bool) throws
    -> ObjectID?
  {
    // The index goes first: were the branch ahead of it, the user's next commit would revert this one.
    let files = try stage(paths)
    do {
      return try commitOnHead(files, message: message, by: identity, signed: signed)
    } catch {
      // Left staged, the files would slip into the user's next commit.
      try git.change(
        ["reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"], input: Self.list(paths))
      throw error
    }
  }

  /// Git itself hashes the files, so filters and line-end settings apply just as in `git add`.
  package func stage(_ paths: [String]) throws -> [String: TreeEntry?] {
    try git.change(["update-index", "--add", "--remove", "-z", "--stdin"], input: Self.list(paths))
    // Matching many pathspecs costs more than listing their folders.
    let scope = paths.count <= 20 ? paths : Array(Set(paths.map(Path.parent)))
    let staged = try git.entries(["ls-files", "--stage", "-z", "--"] + scope)
    return Dictionary(paths.map { ($0, staged[$0]) }) { first, _ in first }
  }

  private func commitOnHead(
    _ files: [String: TreeEntry?], message: String, by identity: Identity, signed: Bool
  ) throws
    -> ObjectID?
  {
    let reason = "transit: " + message.prefix { $0 != "\n" }
    var backoff = Backoff(forMilliseconds: 10_000)
    repeat {
      let head = try objects.resolve("HEAD")
      let base = try head.map(objects.tree)
      let tree = try objects.writeTree(base, setting: files)
      if tree == base { return nil }
      let commit = try committer(signed: signed).writeCommit(
        tree: tree, parents: head.map { [$0] } ?? [], message: message, by: identity)
      if try objects.swap("HEAD", from: head, to: commit, reason: reason, by: identity) {
        try packNowAndThen(after: commit)
        return commit
      }
    } while backoff.wait()
    throw GitError("commit", reason: "the branch keeps moving")
  }

  package func committer(signed: Bool) -> any ObjectStore {
    signed ? CommandStore(git: git, signs: true) : objects
  }

  /// libgit2 never packs what it writes. About one commit in 64 asks git to, if it is due.
  private func packNowAndThen(after commit: ObjectID) throws {
    guard commit.description < "04" else { return }
    try git.process(Git.withoutHooks + ["gc", "--auto", "--quiet"], ownSession: true).startInBackground()
  }

  static func list(_ paths: [String]) -> [UInt8] { paths.flatMap { $0.utf8 + [0] } }
}
