import TransitBase
import TransitFormat
import TransitGit
import TransitStore
import TransitSync
import TransitSystem

/// Merges what branches of the code have done to the tracker into its own branch. It only builds commits.
struct BranchFolding {
  private let code: CodeCheckout
  /// The tracker on its own branch.
  private let workspace: Workspace
  private(set) var tip: ObjectID
  private(set) var losses: [SyncLoss] = []
  private var copy: HistoryCopy

  init(_ branches: [Repository.Branch], of code: CodeCheckout, into workspace: Workspace) throws {
    self.code = code
    self.workspace = workspace
    tip = try workspace.head()
    copy = try code.copyToBranch(behind: [tip])
    try copy.copy(code.history(behind: branches.map(\.tip).uniqued()), progress: code.reportProgress)
  }

  /// All of the branch, or with a failure none of it.
  ///
  /// - Parameter takesDeletions: Otherwise a task that the branch deleted stays, since that branch may never be merged.
  mutating func fold(_ branch: Repository.Branch, takesDeletions: Bool) throws {
    var merged = tip
    var lost: [SyncLoss] = []
    let merge = CommitMerge(workspace: workspace, theirName: "the task edits of \(branch.name)")
    for commit in copy.counterparts(of: branch.tip) {
      merged = try merge.joining(merged, commit, losses: &lost)
    }
    for commit in try StrayFiles(of: code, besideTrackerAt: merged, in: workspace).commits(on: branch) {
      merged = try merge.joining(merged, commit, losses: &lost)
    }
    tip = takesDeletions ? merged : try restoringFiles(deletedBy: branch, in: merged)
    losses += lost
  }

  /// Brings back every file that has gone, attachments too, unless it has only moved.
  private func restoringFiles(deletedBy branch: Repository.Branch, in merged: ObjectID) throws -> ObjectID {
    if merged == tip { return tip }
    let repository = code.repository
    let before = try repository.files(in: tip, under: Layout.folderName)
    let after = try repository.files(in: merged, under: Layout.folderName)
    func identity(of entry: TreeEntry) throws -> String {
      let bytes = try entry.isRegularFile ? repository.objects.blob(entry.id) : []
      return TaskFile.salvageUUID(from: bytes)?.description ?? entry.id.description
    }
    let gone = before.filter { after[$0.key] == nil }
    if gone.isEmpty { return merged }
    let arrived = Set(try after.filter { before[$0.key] != $0.value }.values.map(identity))
    let deleted = try gone.filter { try !arrived.contains(identity(of: $0.value)) }
    if deleted.isEmpty { return merged }
    return try workspace.commit(
      setting: deleted, on: merged, message: "Keep the tasks that \(branch.name) deleted\n")
  }
}
