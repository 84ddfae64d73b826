import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSystem

/// The checkout of the code in which a migration runs, fit for one.
struct CodeCheckout {
  let site: String
  let repository: Repository
  let tree: TaskWorkTree
  /// The path of its `.transit` in the repository.
  let folder: String
  let environment: Environment

  init(at location: TrackerLocation, environment: Environment) throws {
    guard location.site != location.tree?.top,
      let repository = try Repository(containing: location.site, programs: environment.programs)
    else {
      throw TransitError(
        .invalidInput, "\(location.site) is not in a checkout of the code.",
        remedy: "Run transit migrate in a checkout of the code.")
    }
    site = location.site
    self.repository = repository
    self.environment = environment
    tree = try location.tree ?? TaskWorkTree(of: .standard, in: repository)
    folder = Path.join(Path.relative(site, to: repository.workTree) ?? "", Layout.folderName)
    guard try repository.shallowBoundary().isEmpty else {
      throw TransitError(
        .invalidInput, "This clone is shallow, so it lacks some of the history that is to be moved.",
        remedy: "Get the rest: git fetch --unshallow")
    }
    try repository.requireNoOperationInProgress()
    try repository.useLibGit2()
  }

  var home: String { Path.parent(of: folder) }

  func head() throws -> ObjectID {
    guard let head = try repository.objects.resolve("HEAD") else {
      throw TransitError(
        .invalidInput, "This branch has no commit yet.", remedy: "Make one first: \(.commit)")
    }
    return head
  }

  /// What HEAD has in its `.transit`.
  func role() throws -> FolderRole? { try FolderRole(of: folder, in: head(), repository) }

  /// The code's own `.transit`, be it a tracker or the marker.
  func ownWorkspace() throws -> Workspace { try Workspace(root: site, environment: environment) }

  func branchWorkspace() throws -> Workspace {
    try Workspace(at: TrackerLocation(site: site, tree: tree), for: .writing, environment: environment)
  }

  /// HEAD's code with another `.transit`.
  func commit(folder replacement: ObjectID, parents: [ObjectID], message: String, in workspace: Workspace)
    throws -> ObjectID
  {
    let objects = repository.objects
    let whole = try objects.writeTree(
      objects.tree(of: head()),
      setting: [ExactPath(folder): TreeEntry(replacement, mode: TreeEntry.folderMode)])
    return try repository.committer(signed: workspace.settings().signs()).writeCommit(
      tree: whole, parents: parents, message: message, by: workspace.identity())
  }

  func history(behind tips: [ObjectID]) throws -> FolderHistory {
    try FolderHistory(of: folder, behind: tips, in: repository)
  }

  func branchHistory(behind tips: [ObjectID]) throws -> FolderHistory {
    try FolderHistory(of: Layout.folderName, behind: tips, in: repository)
  }

  /// - Parameter tips: What the tracker's own branch has so far.
  func copyToBranch(behind tips: [ObjectID]) throws -> HistoryCopy {
    try HistoryCopy(
      into: branchHistory(behind: tips), at: Layout.folderName, onto: TaskWorkTree.rootCommit(in: repository),
      in: repository)
  }

  func reportProgress(_ done: Int, _ total: Int) {
    environment.reportProgress("Copying history", done, total)
  }
}
