import TransitGit
import TransitModel
import TransitSystem
import TransitTracker

/// Work can be finished without any claim. A checkout that lags behind learns of it only from the branches.
struct OtherBranches {
  /// A claim fetches to here, since moving `origin/main` behind the user's back would weaken `--force-with-lease`.
  private static let glimpses = "refs/transit/seen"

  let tracker: Tracker

  /// For the remote's default branch and this branch's upstream. As patterns, they are no error where it has neither.
  func refspecs() throws -> [String] {
    guard let remote = try tracker.remoteName() else { return [] }
    let prefix = "refs/remotes/\(remote)/"
    let standard = try tracker.repository().git.answer(["symbolic-ref", "--quiet", prefix + "HEAD"]).map {
      String($0.dropFirst(prefix.count))
    }
    let names = try [standard, Upstream(of: tracker)?.remoteBranch].compactMap { $0 }.uniqued()
    return names.filter { name in !names.contains { $0 != name && name.hasPrefix($0) } }.map {
      "+refs/heads/\($0)*:\(Self.glimpses)/\(remote)/\($0)*"
    }
  }

  /// The refusal for a task whose work has ended on some branch, later than this checkout and its claim know.
  func refusal(for task: TaskSummary, claim: Claim?) throws -> TransitError? {
    let repository = try tracker.repository()
    guard
      let path = try tracker.taskPaths()[task.uuid].flatMap({ Path.relative($0, to: repository.workTree) })
    else { return nil }
    let copies = try repository.objects(
      at: path, on: repository.branches(alsoUnder: [Self.glimpses]).filter { !$0.isCurrent })
    let distinct = copies.keyed(by: \.id).values.sorted { $0.branch.name < $1.branch.name }
    let known = max(task.progress.changed, claim?.basis ?? task.progress.changed)
    for (copy, bytes) in zip(distinct, try tracker.read(blobs: distinct.map { ($0.id, path) })) {
      guard let other = tracker.readable(task: bytes, projects: nil)?.task, other.uuid == task.uuid,
        other.status.endsWork, other.progress.changed > known
      else { continue }
      let branch =
        copy.branch.name.hasPrefix("seen/")
        ? copy.branch.name.dropFirst("seen/".count) : copy.branch.name[...]
      return TransitError(
        .alreadyClaimed,
        "\(task.handle) is \(other.status.rawValue) on \(branch), and this checkout has not caught up.",
        remedy: "Sync or merge that first. To do it again regardless, start it and then claim it.")
    }
    return nil
  }
}
