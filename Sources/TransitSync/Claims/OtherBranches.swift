import TransitBase
import TransitModel
import TransitStore
import TransitSystem

/// Work can be finished without any claim. A checkout that lags behind learns of it only from the branches.
struct OtherBranches {

  let workspace: Workspace

  /// For the remote's default branch and this branch's upstream. As patterns, they are no error where it has neither.
  func refspecs() throws -> [String] {
    guard let remote = try workspace.remoteName() else { return [] }
    let prefix = "refs/remotes/\(remote)/"
    let standard = try workspace.repository().git.answer(["symbolic-ref", "--quiet", prefix + "HEAD"]).map {
      String($0.dropFirst(prefix.count))
    }
    let names = try [workspace.ownBranch == nil ? standard : nil, Upstream(of: workspace)?.source.branch]
      .compactMap { $0 }.uniqued()
    return names.filter { name in !names.contains { $0 != name && name.hasPrefix($0) } }.map {
      "+refs/heads/\($0)*:\(Workspace.fetchedBranchesPrefix)/\(remote)/\($0)*"
    }
  }

  /// The first task whose work has not ended on some branch, later than this checkout and its claim know. Failing that, why not.
  func firstUnfinished(of tasks: [TaskSummary], claims: [UUID: Claim], in snapshot: Snapshot) throws -> (
    task: TaskSummary?, refusal: TransitError?
  ) {
    var refusal: TransitError?
    let repository = try workspace.repository()
    let paths = try snapshot.taskPaths()
    let branches = try repository.branches(alsoUnder: [Workspace.fetchedBranchesPrefix]).filter {
      !$0.isCurrent
    }
    var rest = tasks[...]
    var count = 1
    // Nearly always the first will do, but a checkout far behind may have to pass over thousands.
    while !rest.isEmpty {
      let batch = Array(rest.prefix(count))
      rest = rest.dropFirst(count)
      count = count * 8
      let copies = try repository.objects(
        at: batch.compactMap { paths[$0.uuid].flatMap { Path.relative($0, to: repository.workTree) } },
        on: branches)
      let distinct = copies.keyed(by: \.id).values.sorted { $0.branch.name < $1.branch.name }
      let versions = zip(distinct, try workspace.read(blobs: distinct.map { ($0.id, $0.path) })).compactMap {
        copy, bytes in
        workspace.readable(task: bytes, projects: nil).map {
          (task: $0.task.summary, branch: copy.branch.name)
        }
      }
      let ended = Dictionary(grouping: versions.filter(\.task.status.endsWork), by: \.task.uuid)
      for task in batch {
        let known = max(task.datedStatus.changed, claims[task.uuid]?.basis ?? task.datedStatus.changed)
        // Starting a task is how to do it again regardless, which no time in the future may prevent.
        let horizon = task.status == .inProgress ? workspace.environment.now : nil
        let isLater = { (changed: Timestamp) in changed > known && changed <= horizon ?? changed }
        guard let later = ended[task.uuid]?.first(where: { isLater($0.task.datedStatus.changed) }) else {
          return (task, nil)
        }
        refusal = Self.refusal(for: later.task, on: later.branch)
      }
    }
    return (nil, refusal)
  }

  private static func refusal(for task: TaskSummary, on branch: String) -> TransitError {
    TransitError(
      .alreadyClaimed,
      "\(task.handle) is \(task.status.rawValue) on \(branch.hasPrefix("seen/") ? String(branch.dropFirst("seen/".count)) : branch), but this checkout does not have that change yet.",
      remedy: "Sync, or merge that branch first. To work on the task anyway, start it and then claim it.")
  }
}
