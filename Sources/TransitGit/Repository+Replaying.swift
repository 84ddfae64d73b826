import TransitSystem

extension Repository {
  /// A commit with all that is needed to make it again on another parent.
  package struct ReplayableCommit {
    package let id: ObjectID
    package let parents: [ObjectID]
    fileprivate let authorLine: String
    fileprivate let message: String
  }

  private static let replaysName = "transit/replayed"
  private static let replaysKept = 1000

  /// Oldest first.
  package func replayableCommits(_ revisions: [String]) throws -> [ReplayableCommit] {
    let options = [
      "--reverse", "--topo-order", "--no-use-mailmap", "--date=raw", "--format=%H %P%n%an <%ae> %ad%n%B",
    ]
    return try log(options + revisions + ["--"]).map(\.lines).map { lines in
      let ids = lines[0].words.map(ObjectID.init)
      return ReplayableCommit(
        id: ids[0], parents: Array(ids.dropFirst()), authorLine: lines[1],
        message: lines[2...].joined(separator: "\n"))
    }
  }

  package func replay(
    _ commit: ReplayableCommit, withTree tree: ObjectID, onto parent: ObjectID, by identity: Identity,
    signed: Bool
  ) throws -> ObjectID {
    try committer(signed: signed).writeCommit(
      tree: tree, parents: [parent], message: commit.message,
      by: identity.replaying(authorLine: commit.authorLine))
  }

  /// The commits that were replayed in this work tree, oldest first. The reflog has only the last of each series.
  package func replays() throws -> [(original: ObjectID, copy: ObjectID)] {
    let bytes = try unlessMissing { try Folder(gitDirectory).read(Self.replaysName) } ?? []
    return String(utf8: bytes).lines.compactMap { $0.cut(at: " ") }.map { (ObjectID($0), ObjectID($1)) }
  }

  package func remember(replays new: [(original: ObjectID, copy: ObjectID)]) throws {
    let lines = try (replays() + new).suffix(Self.replaysKept).map { "\($0) \($1)\n" }
    try Folder(gitDirectory).write(Array(lines.joined().utf8), to: Self.replaysName)
  }
}
