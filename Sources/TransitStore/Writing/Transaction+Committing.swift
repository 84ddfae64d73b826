import TransitBase
import TransitGit
import TransitSystem

extension Transaction {
  /// Commits files that were just saved. They are safe whatever happens here, so a failure is a warning.
  func commit(_ paths: [String], message: CommitMessage) {
    do {
      guard try isCommitting() else { return }
      try workspace.requireNoGitOperation()
      try commitOrThrow(paths, message: message)
    } catch let error as TransitError where error.code == .repositoryBusy {
      workspace.warn(
        "Saved, but not committed while a git operation such as a merge or rebase is in progress. When it has finished: \(.commit)"
      )
    } catch {
      workspace.warn(
        "Saved, but not committed; \(.commit) will do that once you have fixed the cause. \(TransitError(error).message)"
      )
    }
  }

  func isCommitting() throws -> Bool {
    switch options.commitPolicy {
    case .never: false
    case .asConfigured: try workspace.settings().commits()
    case .always: true
    }
  }

  /// For a request whose whole purpose is the commit.
  func commitOrThrow(_ paths: [String], message: CommitMessage) throws {
    let repository = try workspace.repository()
    guard try !repository.isManagedByJujutsu() else {
      return workspace.warn(
        "Saved, but not committed: jj records it with your working copy. To hide this warning: \(.changeSetting("commit", to: "off"))"
      )
    }
    try workspace.requireNoUnfinishedCommit()
    let chosen = try withoutIgnored(paths)
    guard !chosen.isEmpty,
      let commit = try repository.commit(
        PathSet(chosen.map(workspace.pathInRepository)), message: message.text, by: workspace.identity(),
        signed: workspace.settings().signs())
    else { return }
    changes.commits.append(commit.id)
    touched.paths += chosen
    touched.commits.append(commit)
    inventory?.note(commit, of: chosen)
    StatusDates.advance(pastOwn: commit, in: workspace)
    if try repository.currentBranch() == nil {
      workspace.warn(
        "HEAD is detached, so this change is on no branch. To keep it: git switch --create BRANCH")
    }
  }

  /// As with `git add`, a new file that git ignores is not committed.
  private func withoutIgnored(_ paths: [String]) throws -> [String] {
    let present = paths.filter(workspace.folder.contains)
    let new =
      try paths.count > Repository.fewPaths ? present : present.filter { try !workspace.isCommitted($0) }
    let ignored = try workspace.repository().ignored(among: new.map(workspace.pathInRepository))
    if ignored.isEmpty { return paths }
    let skipped = try paths.filter { try ignored.contains(workspace.pathInRepository($0)) }
    if skipped.count == present.count {
      workspace.warn(
        "Saved, but not committed: git ignores \(skipped.map(workspace.display).listedBriefly). If tasks are to stay out of git: \(.changeSetting("commit", to: "off"))"
      )
    } else {
      workspace.warn(ofLeftOut: skipped.map { LeftOutFile(path: workspace.display($0), reason: .ignored) })
    }
    return try paths.filter {
      try !ignored.contains(workspace.pathInRepository($0))
        && (workspace.folder.contains($0) || workspace.isCommitted($0))
    }
  }
}
