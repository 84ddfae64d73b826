import TransitBase
import TransitGit

extension TaskWorkTree {
  /// Refuses a commit of the branch that does not hold the tracker for a folder of the code.
  package func requireTracker(at tip: ObjectID, for home: String, in code: Repository) throws {
    let commit = try TaskBranchCommit(tip, in: code)
    guard try commit.isTrackersOwn() else {
      throw TransitError(
        .invalidInput, "There is a branch \(branch.name) already, and it does not hold a tracker.",
        remedy: "Rename that branch, and try again.")
    }
    let owner = commit.home
    guard owner != home else { return }
    throw TransitError(
      .invalidInput,
      "\(branch.name) holds the tracker of \(owner.isEmpty ? "the repository's top folder" : owner.quoted).",
      remedy:
        "Only one tracker in a repository can use that branch. Add a project to that tracker, or keep this one with the code."
    )
  }

  /// Every tracker's branch starts with this empty commit. So plain git can merge two that were started apart, and none
  /// has a commit in common with code.
  package static func rootCommit(in repository: Repository) throws -> ObjectID {
    try repository.objects.writeCommit(
      tree: repository.objects.emptyTree(), parents: [], message: "Start the tasks' branch\n", by: .timeless)
  }

  /// Whether some commits bring the history of a branch of code with them.
  package func holdsCode(_ revisions: [String], in repository: Repository) throws -> Bool {
    let roots = try repository.commits(["--max-parents=0"] + revisions)
    return try roots.contains { root in
      try root != Self.rootCommit(in: repository)
        && repository.branchNames(containing: root).contains { !$0.hasSuffix(branch.name) }
    }
  }

  /// Makes the local branch, unless another process has just done so.
  package func createBranch(at commit: ObjectID, in repository: Repository) throws {
    guard try repository.objects.resolve("refs/heads/transit") == nil else {
      throw TransitError(
        .gitFailed, "Git cannot keep a branch \(branch.name) beside your branch called transit.",
        remedy: "Rename your branch: git branch --move transit NAME")
    }
    _ = try repository.objects.swap(
      branch.ref, from: nil, to: commit, reason: "transit", by: repository.identity() ?? .transit)
  }
}
