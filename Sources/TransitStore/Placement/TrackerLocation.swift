import TransitBase
import TransitFormat
import TransitGit
import TransitSystem

/// Where a checkout has its tracker: in its own `.transit` folder, or on a branch.
package struct TrackerLocation {
  /// The directory in the caller's checkout that the tracker belongs to.
  package let site: String
  /// Nil where the tasks are in the site's own `.transit`.
  package let tree: TaskWorkTree?
  /// What is wrong with the checkout's `config.yml`, where the branch was found without it.
  private(set) var markerProblem: Problem?

  package init(site: String, tree: TaskWorkTree?) {
    self.site = site
    self.tree = tree
  }

  /// The nearest at or above a directory, which must be absolute and hold no link.
  package static func nearest(to directory: String, in environment: Environment) throws -> TrackerLocation? {
    let ancestors = Path.ancestors(of: directory)
    if let tree = ancestors.lazy.compactMap({ TaskWorkTree(at: $0, programs: environment.programs) }).first {
      return TrackerLocation(site: tree.top, tree: tree)
    }
    let top = GitDirectory.workTree(containing: directory)
    let folder = ancestors.first { Path.exists(Path.join($0, Layout.folderName)) }
    if let top, folder.flatMap({ Path.relative($0, to: top) }) == nil {
      // This checkout has no `.transit`. Its repository's branch comes before a tracker further up.
      return try unmarked(in: top, above: directory, environment)
        ?? folder.flatMap { try nearest(to: $0, in: environment) }
    }
    guard let folder else { return nil }
    if let location = try onBranch(for: folder, top: top, above: directory, environment) { return location }
    // After a move back to the tree, an old checkout's `.transit` holds only the link, and would pass for a broken tracker.
    let wasOnlyLink = try LiveLink(at: folder).removeAsLeftover()
    return try wasOnlyLink
      ? nearest(to: directory, in: environment) : TrackerLocation(site: folder, tree: nil)
  }

  /// Nil unless a directory's `.transit` is a marker, or the stale copy of a tracker that has moved.
  private static func onBranch(
    for folder: String, top: String?, above directory: String, _ environment: Environment
  ) throws -> TrackerLocation? {
    // Opening the tracker says what is wrong with a config.yml that cannot be read.
    let reading = Result {
      try ConfigFile(bytes: Folder(folder).read(Layout.configPath, limit: Limits.fileBytes))
    }
    let config = reading.success
    if let branch = config?.taskBranch { return try marked(at: folder, for: branch, environment) }
    guard config?.isSupported != false, let top,
      var moved = try unmarked(in: top, above: directory, environment),
      Path.relative(moved.site, to: folder) != nil
    else { return nil }
    if case .failure(let problem as Problem) = reading {
      moved.markerProblem = problem.at(environment.display(Path.join(folder, Layout.configPath)))
    }
    return moved
  }

  private static func marked(at site: String, for branch: TaskBranch, _ environment: Environment) throws
    -> TrackerLocation
  {
    guard
      let common = try GitDirectory.common(above: site)
        ?? environment.repository(containing: site)?.commonDirectory
    else {
      throw MarkerOutsideRepository(site: site, branch: branch)
    }
    let tree = TaskWorkTree(
      of: branch, commonDirectory: try Path.resolve(common), programs: environment.programs)
    return TrackerLocation(site: site, tree: tree)
  }

  /// A code branch from before the marker has a stale copy of the tracker, or none. The tracker's own branch wins.
  private static func unmarked(in top: String, above directory: String, _ environment: Environment) throws
    -> TrackerLocation?
  {
    guard
      let common = try GitDirectory.common(above: top).flatMap({ path in
        try unlessMissing { try Path.resolve(path) }
      })
    else { return nil }
    let tree = TaskWorkTree(of: .standard, commonDirectory: common, programs: environment.programs)
    guard let home = try BranchTrust(tree: tree, top: top, environment: environment).home() else {
      return nil
    }
    let site = home.isEmpty ? top : Path.join(top, home)
    return Path.relative(directory, to: site) == nil ? nil : TrackerLocation(site: site, tree: tree)
  }
}

/// A marker where there is no branch to look for: in an archive of the code, or in a hook's copy of what is staged.
package struct MarkerOutsideRepository: Error {
  let site: String
  let branch: TaskBranch

  package var refusal: TransitError {
    TransitError(
      .noTracker, "The tasks of \(site) are on the branch \(branch.name), and this is not a git repository.",
      remedy: "Run Transit in a git clone of the repository.")
  }
}
