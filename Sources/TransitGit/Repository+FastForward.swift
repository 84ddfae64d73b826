import TransitSystem

extension Repository {
  /// Moves the branch, the index and the work tree on to a descendant of HEAD, keeping local changes.
  ///
  /// - Returns: The files whose local changes are in the way. If there are any, nothing has changed.
  package func fastForward(to commit: ObjectID) throws -> [String] {
    let options = [
      "--ff-only", "--quiet", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures",
    ]
    // The user's options are for real merges. With `--squash`, say, the branch would not move.
    let plain = try currentBranch().map { git.configuring([("branch.\($0).mergeOptions", "")]) } ?? git
    return try update(to: commit, running: plain, ["merge"] + options + [commit.description])
  }

  /// Like `fastForward`, for a commit that replaces the current branch's own.
  package func reset(branch: String, from old: ObjectID, to commit: ObjectID) throws -> [String] {
    guard try objects.resolve("HEAD") == old else {
      throw GitError("update the branch", reason: "it has moved meanwhile")
    }
    let options = ["--quiet", "--no-overwrite-ignore", "--no-recurse-submodules", "--no-track"]
    return try update(
      to: commit, running: git, ["checkout"] + options + ["-B", branch, commit.description, "--"])
  }

  private func update(to commit: ObjectID, running git: Git, _ arguments: [String]) throws -> [String] {
    let update = try UnfinishedUpdate(to: commit, in: self)
    return try Git.waitingOutLocks {
      try update.begin()
      // The child keeps the caller's locks, and sees the update through or back even if the caller is killed.
      let (status, errors) = try runUnkillably {
        do {
          let result = try git.setting(["GIT_REFLOG_ACTION": "transit sync"]).result(
            of: Git.withoutHooks + arguments)
          update.end(hasSucceeded: result.status == 0)
          return (UInt8(clamping: result.status), String(decoding: result.errors, as: UTF8.self))
        } catch {
          update.end(hasSucceeded: false)
          return (
            1,
            (error as? Remote.Failure).map { "\($0.remote) has files that are needed, but \($0.reason)" }
              ?? "\(error)"
          )
        }
      }
      if status == 0 { return [] }
      let blocked = errors.split(separator: "\n").filter { $0.hasPrefix("\t") }.map { String($0.dropFirst()) }
      if !blocked.isEmpty { return blocked }
      let advice =
        ". Some files are half updated, so commit none with git; Transit's next change puts them back"
      throw GitError(
        "update the branch", reason: Git.complaint(errors, status: status) + (update.isPending ? advice : ""))
    }
  }

  /// Puts back what a failed update left, as far as it is provably still as the update left it.
  ///
  /// - Returns: The paths of the files that were put back.
  package func takeBackUnfinishedUpdate() throws -> [String] {
    try UnfinishedUpdate(pendingIn: self)?.takeBackWhatIsProvablyOurs() ?? []
  }
}
