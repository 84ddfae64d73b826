import TransitBase
import TransitSystem

// What git, or another tool, is doing in the work tree just now.
extension Repository {
  /// The current branch's name; nil when HEAD is detached.
  package func currentBranch() throws -> String? {
    let head =
      try usesReftable
      ? git.answer(["symbolic-ref", "--quiet", "HEAD"]) : Self.target(ofHead: Path.join(gitDirectory, "HEAD"))
    return head.map { String($0.dropFirst("refs/heads/".count)) }
  }

  /// The current branch, or the one that is being rebased.
  package func branchInUse() throws -> String? {
    if let current = try currentBranch() { return current }
    let noted = try ["rebase-merge", "rebase-apply"].compactMap {
      try GitDirectory.firstLine(of: Path.join(gitDirectory, $0 + "/head-name"))
    }
    return noted.first { $0.hasPrefix("refs/heads/") }.map { String($0.dropFirst("refs/heads/".count)) }
  }

  /// The git command that is half done, if any: `merge`, `rebase` and the like.
  package func operationInProgress() throws -> String? {
    let markers = [
      ("rebase-merge", "rebase"), ("rebase-apply/applying", "am"), ("rebase-apply", "rebase"),
      ("MERGE_HEAD", "merge"),
      ("CHERRY_PICK_HEAD", "cherry-pick"), ("REVERT_HEAD", "revert"), ("sequencer", "cherry-pick"),
      ("BISECT_LOG", "bisect"),
    ]
    // Git has already chosen the commits, and goes on only with a clean work tree.
    if runningHook == "pre-rebase" { return "rebase" }
    return try markers.first { marker, _ in
      // Git clears this only after the hook that follows the merge's commit.
      if marker == "MERGE_HEAD", runningHook == "post-merge" { return false }
      // These two are refs, and a reftable keeps its refs in one file.
      let isInTable = usesReftable && ["CHERRY_PICK_HEAD", "REVERT_HEAD"].contains(marker)
      return try isInTable ? objects.resolve(marker) != nil : Path.exists(Path.join(gitDirectory, marker))
    }?.1
  }

  package func requireNoOperationInProgress() throws {
    guard let operation = try operationInProgress() else { return }
    throw TransitError(
      .repositoryBusy, "A git \(operation) is in progress.", remedy: "Finish it first, or abort it.")
  }

  /// Whether this process runs in a hook of a git command that has yet to move the branch, and would fail if it moved.
  package func isInsideUnfinishedCommit() throws -> Bool {
    guard let hook = runningHook else { return try seemsInsideUnfinishedCommit() }
    return Self.hooksBeforeBranchMoves.contains(hook)
  }

  /// Whether a `git commit` is running in this work tree. While it waits for its message it holds no lock, and it fails
  /// if the branch moves.
  package var hasCommitUnderWay: Bool {
    OtherProcess.all.contains {
      $0.workingDirectory == workTree && $0.arguments.first.map(Path.name) == "git"
        && $0.arguments.contains("commit")
    }
  }

  private static let hooksBeforeBranchMoves = [
    "pre-commit", "pre-merge-commit", "prepare-commit-msg", "commit-msg", "pre-applypatch", "pre-rebase",
  ]

  /// The hook of this work tree that this process runs in, where the process that git started still has its name.
  private var runningHook: String? {
    // Git sets this for whatever it starts.
    guard ThisProcess.variable("GIT_EXEC_PATH") != nil else { return nil }
    let ancestors = Array(OtherProcess.ancestors)
    let started = zip(ancestors, ancestors.dropFirst()).first { _, parent in
      parent.arguments.first.map(Path.name) == "git" && parent.workingDirectory == workTree
    }
    return started?.0.arguments.prefix(3).map(Path.name).first(
      where: (Self.hooksBeforeBranchMoves + ["post-commit", "post-merge"]).contains)
  }

  /// What the variables of a `git commit` show, for a hook that has replaced itself with another program.
  private func seemsInsideUnfinishedCommit() throws -> Bool {
    guard let named = ThisProcess.variable("GIT_INDEX_FILE"),
      let date = ThisProcess.variable("GIT_AUTHOR_DATE"),
      try unlessMissing({ try Path.resolve(Path.parent(of: Path.join(workTree, named))) }) == gitDirectory
    else { return false }
    // Git gives post-commit the same variables. By then HEAD is the new commit, and nothing is staged.
    guard let head = try log(["-1", "--ignore-missing", "--format=@%at", "HEAD", "--"]).first,
      date.hasPrefix(head + " "), Path.name(of: named) == "index"
    else { return true }
    let sinceHeadMoved = FileStamp(path: Path.join(gitDirectory, "logs/HEAD")).map {
      Clock.millisecondsSince1970 - $0.modifiedMilliseconds
    }
    return try sinceHeadMoved ?? 0 > Self.postCommitMilliseconds
      || git.answer(["diff-index", "--cached", "--quiet", "HEAD", "--"]) == nil
  }

  /// Whether jj manages the work tree. It keeps HEAD detached, and records the files by itself.
  package func isManagedByJujutsu() throws -> Bool {
    try Path.exists(Path.join(workTree, ".jj")) && currentBranch() == nil
  }

  /// Those of the paths that `git add` would refuse.
  package func ignored(among paths: [String]) throws -> PathSet {
    // Reading a large index is slow, and it matters only where a rule matches a file that is staged all the same.
    try ignored(among: ignored(among: paths, options: ["--no-index"]).sorted(), options: [])
  }

  private func ignored(among paths: [String], options: [String]) throws -> PathSet {
    if paths.isEmpty { return [] }
    let found = try git.answer(
      ["--no-literal-pathspecs", "check-ignore", "-z", "--stdin"] + options,
      input: Self.list(paths.map { "./" + $0 }))
    return PathSet(
      (found ?? "").utf8.split(separator: 0).map { String(decoding: $0.dropFirst(2), as: UTF8.self) })
  }

  /// An amend that only changes the message looks like a finished commit, except that HEAD is not this new.
  private static let postCommitMilliseconds = 10_000

  private var usesReftable: Bool { config["extensions.refstorage"] == "reftable" }

  private static func target(ofHead path: String) throws -> String? {
    let line = try Path.read(path, limit: 8192).prefix { $0 != 0x0A }
    return line.starts(with: "ref: ".utf8)
      ? String(decoding: line.dropFirst("ref: ".count), as: UTF8.self) : nil
  }
}
