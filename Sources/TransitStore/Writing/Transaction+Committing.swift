import TransitBase
import TransitGit
import TransitSystem

extension Workspace {
  /// Commits files that were just saved. They are safe whatever happens here, so a failure is a warning.
  func commit(_ paths: [String], message: CommitMessage) {
    do {
      guard mayCommit, try mustCommit || settings().commits() else { return }
      try requireNoGitOperation()
      try commitOrThrow(paths, message: message)
    } catch let error as TransitError where error.code == .repositoryBusy {
      warn("Saved, but not committed while git is in the middle of something. Afterwards: \(.commit)")
    } catch {
      warn("Saved, but not committed; \(.commit) will do that later. \(TransitError(error).message)")
    }
  }

  func commitOrThrow(_ paths: [String], message: CommitMessage) throws {
    let repository = try repository()
    guard try !repository.isManagedByJujutsu() else {
      return warn(
        "Saved, but not committed: jj records it with your working copy. To hide this: \(.changeSetting("commit", to: "off"))"
      )
    }
    try requireNoUnfinishedCommit()
    let chosen = try withoutIgnored(paths)
    guard !chosen.isEmpty,
      let commit = try repository.commit(
        PathSet(chosen.map(pathInRepository)), message: message.text, by: identity(),
        signed: settings().signs())
    else { return }
    commits.append(commit.id)
    StatusDates.advance(pastOwn: commit, in: self)
    if try repository.currentBranch() == nil {
      warn("HEAD is detached, so this change is on no branch. To keep it: git switch --create BRANCH")
    }
  }

  package func requireNoUnfinishedCommit() throws {
    guard try repository().isInsideUnfinishedCommit() else { return }
    throw TransitError(
      .repositoryBusy, "This runs in a hook of a git command, which would fail if the branch moved.",
      remedy: "Run it afterwards, or from the post-commit hook.")
  }

  /// As with `git add`, a new file that git ignores is not committed.
  private func withoutIgnored(_ paths: [String]) throws -> [String] {
    let present = paths.filter(folder.contains)
    let new = try paths.count > Repository.fewPaths ? present : present.filter { try !isCommitted($0) }
    let ignored = try repository().ignored(among: new.map(pathInRepository))
    if ignored.isEmpty { return paths }
    let skipped = try paths.filter { try ignored.contains(pathInRepository($0)) }
    if skipped.count == present.count {
      warn(
        "Saved, but not committed: git ignores \(skipped.map(display).listedBriefly). If tasks are to stay out of git: \(.changeSetting("commit", to: "off"))"
      )
    } else {
      warn(ofLeftOut: skipped.map { LeftOutFile(path: display($0), reason: .ignored) })
    }
    return try paths.filter {
      try !ignored.contains(pathInRepository($0)) && (folder.contains($0) || isCommitted($0))
    }
  }

  package func identity() throws -> Identity {
    guard let identity = try repository().identity() else {
      throw TransitError(
        .gitFailed, "Git does not know who you are.",
        remedy:
          #"Tell it: git config --global user.name "Your Name" && git config --global user.email you@example.com"#
      )
    }
    return identity
  }

  /// The name to put on a comment when none is given.
  package func userName() throws -> String {
    try repository().identity()?.author.name ?? settings().config["user.name"] ?? ThisProcess.userName
      ?? "Someone"
  }
}
