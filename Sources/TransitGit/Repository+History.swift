import TransitSystem

extension Repository {
  package struct Commit {
    package let id: ObjectID
    package let authored: Int
    package init(id: ObjectID, authored: Int) {
      self.id = id
      self.authored = authored
    }
  }

  /// With the time at which it was committed.
  package struct DatedCommit {
    package let id: ObjectID
    package let time: Int

    package init(id: ObjectID, time: Int) {
      self.id = id
      self.time = time
    }
  }

  /// In the order of `git log --date-order`. None on an unborn branch.
  package func datedCommits(_ revisions: [String]) throws -> [DatedCommit] {
    let lines = try git.run(
      ["rev-list", "--ignore-missing", "--date-order", "--timestamp"] + revisions + ["--"])
    return lines.split(separator: 0x0A).map { line in
      let time = line.prefix { $0 != 0x20 }
      let id = String(decoding: line.dropFirst(time.count + 1), as: UTF8.self)
      return DatedCommit(id: ObjectID(id), time: Int(String(decoding: time, as: UTF8.self)) ?? 0)
    }
  }

  /// Whether a commit's ancestors are sure to stay the same.
  package func hasFixedHistory() throws -> Bool {
    try shallowBoundary().isEmpty && !Path.exists(Path.join(commonDirectory, "info/grafts"))
      && git.run(["for-each-ref", "--count=1", "refs/replace"]).isEmpty
  }

  /// The commits that HEAD has gained since it was at `tip`. Nil unless that order has all of them before `tip`.
  package func commits(straightAheadOf tip: DatedCommit) throws -> [DatedCommit]? {
    guard let head = try objects.resolve("HEAD") else { return nil }
    if head == tip.id { return [] }
    // The tip may have been pruned.
    guard Result(catching: { try isAncestor(tip.id, of: head) }).success == true else { return nil }
    let ahead = try datedCommits([head.description, "^\(tip.id)"])
    return ahead.allSatisfy { $0.time >= tip.time } ? ahead : nil
  }

  /// The newest commit that `git log` would show for a path.
  package func lastCommit(touching path: String, options: [String]) throws -> Commit? {
    let fields =
      try log(["-1", "--format=%H %at", "--no-patch"] + options + ["--", path]).first?.split(
        separator: " ") ?? []
    guard fields.count == 2, let authored = Int(fields[1].prefix(12))
    else { return nil }
    return Commit(id: ObjectID(fields[0]), authored: authored)
  }

  /// `git log` as NUL-separated records, whatever the user's settings for it.
  package func log(_ arguments: [String]) throws -> [String] {
    try git.records(
      ["log", "-z", "--no-show-signature", "--no-renames", "--no-follow", "--no-color", "--encoding=UTF-8"]
        + arguments)
  }

  package func isAncestor(_ commit: ObjectID, of other: ObjectID) throws -> Bool {
    try commit == other
      || git.answer(["merge-base", "--is-ancestor", commit.description, other.description]) != nil
  }

  package func mergeBases(_ one: ObjectID, _ other: ObjectID) throws -> [ObjectID] {
    try git.answer(["merge-base", "--all", one.description, other.description])?.split(separator: "\n").map(
      ObjectID.init) ?? []
  }

  package func countCommits(_ revisions: [String], touching paths: [String] = []) throws -> Int {
    Int(try git.text(["rev-list", "--count"] + revisions + ["--"] + paths)) ?? 0
  }

  /// The newest commit in the history of `head` that some other branch of a remote has.
  package func newestCommit(of head: ObjectID, onRemote remote: String, besides branch: String) throws
    -> ObjectID?
  {
    let arguments = [
      "rev-list", "--boundary", head.description, "--not", "--exclude=" + branch, "--remotes=" + remote,
    ]
    return try git.text(arguments).split(separator: "\n").first { $0.hasPrefix("-") }.map {
      ObjectID($0.dropFirst())
    }
  }
}
