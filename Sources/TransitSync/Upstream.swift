import TransitBase
import TransitGit
import TransitStore

/// The current branch, with where `git pull` would take from and where `git push` would send to.
package struct Upstream {
  let branch: String
  let source: RemoteBranch
  /// Whether git's config names the source. Otherwise it is the branch of the same name.
  let isConfigured: Bool
  private let repository: Repository
  /// A tracker's own branch goes back where it came from, whatever git's settings say of code.
  private let isTaskBranch: Bool

  /// Nil without a remote, or on a detached HEAD.
  package init?(of workspace: Workspace) throws {
    repository = try workspace.repository()
    guard let remote = try workspace.remoteName(), let branch = try repository.currentBranch() else {
      return nil
    }
    let config = repository.config
    let tracked = config["branch.\(branch).remote"] == remote ? config["branch.\(branch).merge"] : nil
    self.branch = branch
    isTaskBranch = workspace.ownBranch != nil
    isConfigured = tracked != nil
    source = RemoteBranch(
      tracked.map { String($0.trimmingPrefix("refs/heads/")) } ?? branch, on: remote, config: config)
  }

  /// `origin/main`
  package var name: String { source.name }

  /// Where the branch is pushed. Where that is nowhere, or no branch, this says why.
  func destination() throws -> RemoteBranch {
    if isTaskBranch { return source }
    let config = repository.config
    let remote = config["branch.\(branch).pushremote"] ?? config["remote.pushdefault"] ?? source.remote
    guard config.remotes.contains(where: { $0.name == remote }) || remote == source.remote else {
      throw cannotPush("Git pushes \(branch) to \(remote.quoted), which is not a named remote.")
    }
    guard !config.isOn("remote.\(remote).mirror") else {
      throw cannotPush("A push to \(remote) mirrors every ref.")
    }
    let refspecs = config.all("remote.\(remote).push").map(Refspec.init)
    guard !refspecs.isEmpty else {
      return RemoteBranch(try nameByDefault(on: remote), on: remote, config: config)
    }
    guard let ref = Refspec.destination(ofBranch: branch, by: refspecs, isCurrent: true) else {
      throw cannotPush("The setting remote.\(remote).push leaves out \(branch).")
    }
    guard ref.hasPrefix("refs/heads/") else {
      throw cannotPush("The setting remote.\(remote).push sends \(branch) to \(ref), which is not a branch.")
    }
    return RemoteBranch(String(ref.trimmingPrefix("refs/heads/")), on: remote, config: config)
  }

  /// What `git log` takes for the commits that a push would publish.
  func unpushed(_ head: String, to destination: RemoteBranch) throws -> [String] {
    let published = try [source, destination].compactMap { try $0.lastSeen(in: repository) }.map { "^\($0)" }
    let others =
      try destination.lastSeen(in: repository) == nil
      ? [source, destination].map { "--remotes=" + $0.remote } : []
    return [head] + published + ["--not"] + others + ["--not"]
  }

  /// How many commits that change a folder a push would publish.
  package func unpushedCount(touching folder: String) throws -> Int {
    try repository.countCommits(["--no-merges"] + unpushed("HEAD", to: likelyDestination), touching: [folder])
  }

  /// The destination, or the source where there is none: for what must go on until the push itself is refused.
  var likelyDestination: RemoteBranch { Result(catching: destination).success ?? source }

  /// Nil where the branch is pushed to its source.
  var otherDestinationName: String? { likelyDestination == source ? nil : likelyDestination.name }

  /// Refuses a branch whose upstream is not one that a sync can merge and then push to.
  func requireSyncable(remoteIsChosen: Bool) throws {
    let config = repository.config
    let tracked = config["branch.\(branch).remote"] ?? "."
    guard remoteIsChosen || tracked == "." || tracked == source.remote else {
      throw TransitError(
        .syncBlocked, "The branch \(branch) pulls from \(tracked.quoted), which is not a named remote.",
        remedy: "Use git pull and git push, or make it track one: git branch --set-upstream-to REMOTE/BRANCH")
    }
    guard
      !isConfigured || (config.all("branch.\(branch).merge").count == 1 && !source.branch.hasPrefix("refs/"))
    else {
      throw TransitError(
        .syncBlocked, "The branch \(branch) does not track a single branch of \(source.remote).",
        remedy: "Use git pull and git push.")
    }
    if case .failure(let refusal as TransitError) = Result(catching: destination), refusal == nameMismatch {
      throw refusal
    }
  }

  /// Makes plain `git pull` and `git push` work too.
  func remember() throws {
    guard repository.config["branch.\(branch).remote"] == nil, Result(catching: destination).success == source
    else { return }
    try repository.git.change(["config", "--local", "branch.\(branch).merge", source.ref])
    try repository.git.change(["config", "--local", "branch.\(branch).remote", source.remote])
  }

  /// The rules of `push.default`.
  private func nameByDefault(on remote: String) throws -> String {
    switch repository.config["push.default"] {
    case "nothing": throw cannotPush("The setting push.default is nothing.")
    case "upstream", "tracking":
      guard remote == source.remote else {
        throw cannotPush("The setting push.default is upstream, but pushes go to \(remote).")
      }
      return source.branch
    case "current", "matching": return branch
    default:
      guard remote != source.remote || branch == source.branch else { throw nameMismatch }
      return branch
    }
  }

  private var nameMismatch: TransitError {
    TransitError(
      .syncBlocked, "The branch \(branch) tracks \(name), which has another name.",
      remedy:
        "To sync it under its own name: git branch --unset-upstream. To push to \(name): git config push.default upstream"
    )
  }

  private func cannotPush(_ cause: String) -> TransitError {
    TransitError(
      .syncBlocked, cause + " Transit cannot push your commits.",
      remedy: "Push them with git, naming the remote and the branch if it asks for them.")
  }
}
