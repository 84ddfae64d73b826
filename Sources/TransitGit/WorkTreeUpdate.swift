import TransitSystem

/// Moves the branch, the index and the work tree to another commit, keeping local changes.
///
/// A `Helper` does it, holding the caller's lock, and sees it through or back even if the caller is killed.
package struct WorkTreeUpdate {
  private let repository: Repository
  private let lock: FileLock

  /// - Parameter lock: What keeps Transit's other writers out of this work tree.
  package init(in repository: Repository, holding lock: FileLock) {
    self.repository = repository
    self.lock = lock
  }

  /// Moves on to a descendant of HEAD.
  ///
  /// - Returns: The files whose local changes are in the way. If there are any, nothing has changed.
  package func fastForward(to commit: ObjectID) throws -> [String] {
    let options = [
      "--ff-only", "--quiet", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures",
    ]
    return try update(to: commit, running: ["merge"] + options + [commit.description])
  }

  /// Like `fastForward`, for a commit that replaces the current branch's own.
  package func reset(branch: String, from old: ObjectID, to commit: ObjectID) throws -> [String] {
    guard try repository.objects.resolve("HEAD") == old else {
      throw GitError("update the branch", reason: "another process has moved it")
    }
    let options = ["--quiet", "--no-overwrite-ignore", "--no-recurse-submodules", "--no-track"]
    return try update(to: commit, running: ["checkout"] + options + ["-B", branch, commit.description, "--"])
  }

  private func update(to commit: ObjectID, running gitArguments: [String]) throws -> [String] {
    let record = try UnfinishedUpdate(to: commit, in: repository)
    let patience = repository.git.lazyFetchWatch?.patience ?? 0
    let helper = repository.git.programs.helper(
      .updateWorkTree, [repository.workTree, String(patience)] + gitArguments)
    return try Git.waitingOutLocks {
      try record.begin()
      let result = try helper.run(sharing: lock)
      if result.status == 0 { return [] }
      // Git lists the files that are in its way, each after a tab.
      let lines = String(decoding: result.errors, as: UTF8.self).split(separator: "\n")
      let blocked = lines.filter { $0.hasPrefix("\t") }.map { String($0.dropFirst()) }
      if !blocked.isEmpty { return blocked }
      let advice =
        ". Some files are half updated, so do not commit them with git; Transit's next change restores them"
      throw GitError(
        "update the branch", reason: Git.complaint(in: result) + (record.isPending ? advice : ""))
    }
  }

  /// The helper's side. A failure's reason is all that git printed.
  static func serve(_ arguments: [String]) throws {
    guard arguments.count > 2, let patience = Int(arguments[1]),
      let repository = try Repository(containing: arguments[0]),
      let record = try UnfinishedUpdate(pendingIn: repository)
    else { throw Helper.badRequest }
    repository.limitLazyFetches(toSilenceOf: patience)
    var hasSucceeded = false
    defer { record.end(hasSucceeded: hasSucceeded) }
    var git = repository.git.setting(["GIT_REFLOG_ACTION": "transit sync"])
    if let branch = try repository.currentBranch() {
      // The user's options are for real merges. With `--squash`, say, the branch would not move.
      git = git.configuring([("branch.\(branch).mergeOptions", "")])
    }
    let result = try git.result(of: Git.withoutHooks + arguments.dropFirst(2))
    guard result.status == 0 else {
      let errors = String(decoding: result.errors, as: UTF8.self)
      throw GitError("update the branch", reason: errors.isEmpty ? Git.complaint(in: result) : errors)
    }
    hasSucceeded = true
  }
}

extension Repository {
  /// Puts back what a failed update left, as far as it is provably still as the update left it.
  ///
  /// - Returns: The paths of the files that were put back.
  package func takeBackUnfinishedUpdate() throws -> [String] {
    try UnfinishedUpdate(pendingIn: self)?.takeBackWhatIsProvablyOurs() ?? []
  }
}
