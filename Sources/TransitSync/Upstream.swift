import TransitGit
import TransitModel
import TransitSystem
import TransitTracker

/// The current branch, and the remote branch that it syncs with.
package struct Upstream {
  let branch: String
  let remote: String
  let remoteBranch: String
  private let repository: Repository

  /// Nil without a remote, or on a detached HEAD.
  package init?(of tracker: Tracker) throws {
    repository = try tracker.repository()
    guard let remote = try tracker.remoteName(), let branch = try repository.currentBranch() else {
      return nil
    }
    let tracked =
      repository.config["branch.\(branch).remote"] == remote
      ? repository.config["branch.\(branch).merge"] : nil
    (self.branch, self.remote) = (branch, remote)
    remoteBranch =
      tracked.map { String($0.dropFirst($0.hasPrefix("refs/heads/") ? "refs/heads/".count : 0)) } ?? branch
  }

  /// `origin/main`
  package var name: String { "\(remote)/\(remoteBranch)" }

  var remoteRef: String { "refs/heads/" + remoteBranch }

  var trackingRef: String { "refs/remotes/" + name }

  /// Where the remote's branch was when it was last fetched or pushed.
  func lastSeen() throws -> ObjectID? { try repository.objects.resolve(trackingRef) }

  /// What `git log` takes for the commits that a push would publish.
  func unpushed(_ head: String, remoteTip: ObjectID?) -> [String] {
    remoteTip.map { [head, "^\($0)"] } ?? [head, "--not", "--remotes=" + remote]
  }

  /// The files outside any tracker that some commits touch.
  func codeTouched(by revisions: [String]) throws -> [String] {
    let paths = try repository.log(["--format=", "--name-only", "--root", "-c"] + revisions + ["--"])
    return paths.map(\.trimmed).uniqued().filter {
      !$0.isEmpty && !Layout.isInTracker($0)
    }
  }

  /// Like `git push`, sync will not send one branch to another of a different name unless git is set up to.
  func requireMatchingNames() throws {
    guard branch != remoteBranch, !["upstream", "tracking"].contains(repository.config["push.default"]) else {
      return
    }
    throw TransitError(
      .syncBlocked, "The branch \(branch) tracks \(name), which has another name.",
      remedy:
        "To sync it under its own name: git branch --unset-upstream. To push to \(name): git config push.default upstream"
    )
  }

  /// Makes plain `git pull` and `git push` work too.
  func remember() throws {
    guard repository.config["branch.\(branch).remote"] == nil else { return }
    try repository.git.change(["config", "--local", "branch.\(branch).merge", remoteRef])
    try repository.git.change(["config", "--local", "branch.\(branch).remote", remote])
  }
}
