import TransitBase
import TransitGit
import TransitSystem

extension Workspace {
  /// This same tracker in the work tree that holds a directory, which must be one of this repository's.
  package func inWorkTree(containing directory: String, for purpose: Purpose) throws -> Workspace {
    let repository = try checkout.siteRepository()
    let known = try ([repository.workTree] + repository.workTrees()).compactMap { path in
      try unlessMissing { try Path.resolve(path) }
    }.uniqued().filter { $0 != ownBranch?.tree.top }
    // Whatever keeps the path from being resolved, the refusal below says what would do.
    let top = Result { try Path.resolve(directory) }.success.flatMap(GitDirectory.workTree)
    guard let top, known.contains(top) else {
      throw TransitError(
        .invalidInput, "\(directory.quoted) is in no worktree of the tracker's repository.",
        remedy: "Leave it out, or use \(known.listed("or")).")
    }
    let home = try ownBranch?.tree.home() ?? Path.parent(of: folderInRepository())
    let twin = home.isEmpty ? top : Path.join(top, home)
    guard try unlessMissing({ try Path.resolve(twin) }) == twin,
      let location = try TrackerLocation.nearest(to: twin, in: environment), location.site == twin
    else {
      throw TransitError(
        .noTracker, "The worktree \(top) has no tracker.", remedy: "Merge the branch that has it.")
    }
    // The caller's branch, project and settings are then that work tree's too.
    var inside = environment
    inside.workingDirectory = try Path.resolve(directory)
    return try Workspace(at: location, for: purpose, environment: inside)
  }
}
