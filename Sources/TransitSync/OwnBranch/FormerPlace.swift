import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSystem

/// What is left where a tracker used to be, which `migrate` would take along.
package struct FormerPlace {
  /// Tips of the code that had nothing late, so that their history is not read again.
  private static let examinedNote = "examined-tips"

  package private(set) var branches: [LateEdits.OnBranch] = []
  /// Files in the checkout's own `.transit` that are not committed, as messages show them.
  package private(set) var uncommitted: [String] = []

  package init(of workspace: Workspace) throws {
    guard let head = try workspace.repository().objects.resolve("HEAD") else { return }
    let tracker = LateEdits.History(behind: head, folder: try workspace.folderInRepository())
    if let ownBranch = workspace.ownBranch {
      try lookInCode(for: tracker, placed: ownBranch, in: workspace)
    } else {
      try lookOnRetiredBranch(for: tracker, in: workspace)
    }
  }

  package var isEmpty: Bool { branches.isEmpty && uncommitted.isEmpty }

  /// For the moment at which a clone first follows the tracker to its branch, and its own edits would seem to vanish.
  package static func warnIfLeftBehind(in workspace: Workspace) throws {
    let hasOldTasks = Path.exists(Path.join(workspace.site, Path.join(Layout.folderName, Layout.tasks)))
    // A fresh clone has nothing of its own, and is spared the walk through the code's history.
    guard
      try hasOldTasks
        || codeBranches(in: workspace.checkout.siteRepository(), remote: nil, besides: .standard).count > 1,
      try !FormerPlace(of: workspace).isEmpty
    else { return }
    workspace.warn(
      "The tracker has moved to its own branch, but some edits in this clone were left behind. Move them too: \(.migrateToBranch)"
    )
  }

  /// The checkout's HEAD, its other branches, and those of the tracker's own remote. Another remote's may be anybody's.
  package static func codeBranches(in code: Repository, remote: String?, besides tasks: TaskBranch) throws
    -> [Repository.Branch]
  {
    let named = try code.allBranches().filter { branch in
      guard let prefix = branch.isRemote ? remote.map({ $0 + "/" }) : "", branch.name.hasPrefix(prefix) else {
        return false
      }
      return !tasks.reserves(String(branch.name.dropFirst(prefix.count)))
    }
    let detached = try code.currentBranch() == nil ? code.objects.resolve("HEAD") : nil
    let current =
      named.filter(\.isCurrent) + [detached].compactMap { $0.map(Repository.Branch.init(detachedAt:)) }
    return current + named.filter { !$0.isCurrent }
  }

  private mutating func lookInCode(
    for tracker: LateEdits.History, placed ownBranch: OwnBranch, in workspace: Workspace
  ) throws {
    let tree = ownBranch.tree
    let code = try workspace.checkout.siteRepository()
    let folder = Path.join(try tree.home(), Layout.folderName)
    if workspace.site != tree.top {
      let paths = try code.uncommittedTrackerFiles(under: folder)
      uncommitted = paths.map { workspace.environment.display(Path.join(code.workTree, $0)) }
    }
    // A shallow clone's oldest commit seems to add every file, and it cannot migrate anyway.
    guard try code.shallowBoundary().isEmpty else { return }
    let candidates = try Self.codeBranches(in: code, remote: workspace.remoteName(), besides: tree.branch)
    let examined = try tree.note(Self.examinedNote)?.words.map(ObjectID.init) ?? []
    try code.useLibGit2()
    branches = try LateEdits(under: folder, in: code).find(
      on: candidates, lackingFrom: tracker, examined: examined)
    if branches.isEmpty {
      tree.keep(candidates.map(\.tip.description).uniqued().joined(separator: " "), as: Self.examinedNote)
    }
  }

  private mutating func lookOnRetiredBranch(for tracker: LateEdits.History, in workspace: Workspace) throws {
    let repository = try workspace.repository()
    let tree = try TaskWorkTree(of: .standard, in: repository)
    guard try !tree.tips().isEmpty, try repository.shallowBoundary().isEmpty else { return }
    let names = [tree.branch.name, tree.source(in: repository.config)?.name]
    let retired = try repository.allBranches().filter { branch in
      guard names.contains(branch.name) else { return false }
      let commit = try TaskBranchCommit(branch.tip, in: repository)
      return commit.isRetired && Path.join(commit.home, Layout.folderName) == tracker.folder
    }
    if retired.isEmpty { return }
    let paths = try tree.uncommittedFiles().filter {
      Layout.kind(inRepository: Path.relative($0, to: tree.top) ?? $0) != .other
    }
    uncommitted = paths.map(workspace.environment.display)
    branches = try LateEdits(under: Layout.folderName, in: repository).find(on: retired, lackingFrom: tracker)
  }
}
