import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// Pushes the current branch where `git push` would, unless code would go with it unasked.
struct BranchPush {
  enum Outcome {
    case nothingToPush
    /// The commits are all code, and stay here.
    case held(commits: Int)
    case rejected(reason: String)
    case pushed(commits: Int, changes: [TaskChange], isNewBranch: Bool)
  }

  let workspace: Workspace
  let upstream: Upstream
  let publishesCode: Bool

  /// - Parameter connect: Gives the remote of a name, ready for a transfer.
  func run(connect: (String) throws -> Remote) throws -> Outcome {
    let repository = try workspace.repository()
    guard let head = try repository.objects.resolve("refs/heads/" + upstream.branch) else {
      return .nothingToPush
    }
    let theirs = try upstream.likelyDestination.lastSeen(in: repository)
    if head == theirs { return .nothingToPush }
    let destination = try upstream.destination()
    let unpushed = try upstream.unpushed(head.description, to: destination)
    let count = try repository.countCommits(unpushed)
    if let tree = workspace.ownBranch?.tree {
      try requireNoCode(in: [head.description] + (theirs.map { ["^\($0)"] } ?? []), on: tree)
      if theirs == nil { try requireRoomForTaskBranch(on: connect(destination.remote)) }
    } else if !publishesCode,
      case let code = try unpublishedCode(in: unpushed, head: head, over: destination),
      !code.isEmpty
    {
      guard try repository.countCommits(unpushed, touching: [workspace.folderInRepository()]) > 0 else {
        return .held(commits: count)
      }
      throw TransitError(
        .unpublishedCode,
        "Your task changes were not pushed, because commits that change \(code.listedBriefly) would go with them.",
        remedy: "To publish both: \(.syncWithCode)")
    }
    let published =
      try theirs ?? repository.newestCommit(of: head, onRemote: destination.remote, besides: destination.name)
    if let reason = try send(head, to: destination, through: connect(destination.remote)) {
      return .rejected(reason: reason)
    }
    let changes = try SplitCommit(head, of: workspace).taskChanges(
      since: SplitCommit(count == 0 ? head : published, of: workspace))
    return .pushed(commits: count, changes: changes, isNewBranch: theirs == nil)
  }

  private func requireNoCode(in revisions: [String], on tree: TaskWorkTree) throws {
    guard try tree.holdsCode(revisions, in: workspace.repository()) else { return }
    throw TransitError(
      .unpublishedCode, "Code has been merged into \(upstream.branch), so it was not pushed.",
      remedy: "Find the commit before that merge with \(workspace.gitCommand) reflog, and reset to it.")
  }

  private func requireRoomForTaskBranch(on remote: Remote) throws {
    let names = try remote.branchNames()
    guard !names.contains("transit") else {
      throw TransitError(
        .remoteRefused,
        "\(remote.name) has a branch called transit, and git cannot keep \(upstream.branch) beside it.",
        remedy: "Rename the branch called transit on the remote.")
    }
    guard names.allSatisfy({ $0.hasPrefix(TaskBranch.prefix) }) else { return }
    throw TransitError(
      .syncBlocked,
      "\(remote.name) has no branch of code yet, and a host would make \(upstream.branch) its default branch.",
      remedy: "Push your code first: git push \(remote.name.shellWord) HEAD")
  }

  private func unpublishedCode(in unpushed: [String], head: ObjectID, over destination: RemoteBranch) throws
    -> [String]
  {
    let repository = try workspace.repository()
    let touched = try repository.codeTouched(by: unpushed)
    guard touched.isEmpty, destination == upstream.source,
      let theirs = try destination.lastSeen(in: repository)
    else { return touched }
    return try repository.codeThatDiffers(between: theirs, and: head)
  }

  /// Returns the remote's reason if it rejects the push.
  private func send(_ head: ObjectID, to destination: RemoteBranch, through connected: Remote) throws
    -> String?
  {
    let repository = try workspace.repository()
    var remote = connected
    // The remote has just answered, and a pre-push hook may take its time in silence.
    if try Path.exists(Path.join(repository.hooksDirectory(), "pre-push")) {
      remote.patience = .silence(3_600_000)
    }
    if case .rejected(let reason) = try remote.push(head, to: destination.ref, isBranch: true) {
      return reason
    }
    try repository.git.change(["update-ref", "-m", "transit sync", destination.trackingRef, head.description])
    if let reason = try remote.pushToOtherAddresses(head, to: destination.ref) {
      workspace.warn("Another URL of \(destination.remote) did not accept the push: \(reason.excerpt(300))")
    }
    return nil
  }
}
