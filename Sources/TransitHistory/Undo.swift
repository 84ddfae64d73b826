import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// Takes back a change that was made in this work tree and is not yet undone.
package struct Undo {
  package enum Target: Equatable {
    /// The last change, after leaving this many standing.
    case last(skipping: Int)
    /// The last change, which uncommitted edits would hide. For a caller that sees a warning only when it is too late.
    case latest
    /// By its name, or the start of it.
    case commit(String)
  }

  private static let shortestName = 7
  /// One key too many must not abandon a whole import.
  package static let mostTasksUnforced = 20

  /// The commit that was undone.
  package let commit: String
  package let subject: String
  /// What undoing it did.
  package let recording: RecordedChanges

  package static func perform(_ target: Target, force: Bool, with writer: Writer) throws -> Undo {
    let workspace = writer.workspace
    try workspace.requireNoGitOperation()
    if try hasUncommittedEdits(with: writer) {
      guard try workspace.settings().commits(), target != .latest else {
        throw TransitError(
          .nothingToUndo, "The latest changes are not committed, and undo works on commits.",
          remedy: "Commit them first: \(.commit)")
      }
      workspace.warn("There are uncommitted edits, which undo ignores. To commit them: \(.commit)")
    }
    let (own, changeSet) = try find(target, in: workspace)
    guard force || changeSet.tasks.count <= Self.mostTasksUnforced else {
      throw TransitError(
        .invalidInput, "Undoing \(own.subject.quoted) would change \(changeSet.tasks.count) tasks.",
        remedy: target.remedyForSize)
    }

    do {
      let recording = try writer.transact {
        try $0.revert(
          changeSet, subject: own.subject, trailer: OwnCommits.trailer + own.id.description)
      }
      return Undo(commit: own.id.description, subject: own.subject, recording: recording)
    } catch let refusal as TransitError where [.undoConflict, .taskNotFound].contains(refusal.code) {
      throw TransitError(
        .undoConflict, "\(own.subject.quoted) cannot be undone. \(refusal.cause)",
        remedy: target.remedyForConflict)
    }
  }

  private static func hasUncommittedEdits(with writer: Writer) throws -> Bool {
    let workspace = writer.workspace
    guard workspace.ownBranch != nil, try workspace.settings().commits() else {
      return try !workspace.uncommittedPaths().isEmpty
    }
    // Other checkouts write here too. Their edits are committed under the lock, but a new task only once it has a number.
    return try writer.transact { _ in try workspace.uncommittedPaths().contains(where: workspace.isCommitted)
    }
  }

  private static func find(_ target: Target, in workspace: Workspace) throws -> (OwnCommits.Commit, ChangeSet)
  {
    let own = try OwnCommits(in: workspace.repository())
    switch target {
    case .last, .latest:
      let count = if case .last(let skipping) = target { skipping } else { 0 }
      if let found = try firstChange(among: own.standing, skipping: count, in: workspace) { return found }
      throw TransitError(
        .nothingToUndo, "No change that was made here is left to undo on this branch.",
        remedy: "See what has changed: \(.showLog)")
    case .commit(let name):
      let prefix = name.trimmed.lowercased()
      let matches = own.standing(named: prefix)
      guard prefix.count >= shortestName, prefix.allSatisfy(\.isHexDigit), matches.count <= 1
      else {
        throw TransitError(
          .invalidInput, "\(name.quoted) does not name one commit.",
          remedy: "Give its whole name, or at least the first \(shortestName) hexadecimal digits.")
      }
      if let found = try firstChange(among: matches, skipping: 0, in: workspace) { return found }
      if own.wasUndone(named: prefix) {
        throw TransitError(
          .nothingToUndo, "The commit \(name.quoted) has been undone already.",
          remedy: "Nothing is left to do.")
      }
      throw TransitError(
        .nothingToUndo, "\(name.quoted) is not among the changes that this work tree made on this branch.",
        remedy: "To take back any other change, set the value yourself.")
    }
  }

  private static func firstChange(among commits: [OwnCommits.Commit], skipping: Int, in workspace: Workspace)
    throws
    -> (OwnCommits.Commit, ChangeSet)?
  {
    var skipsLeft = skipping
    for own in commits {
      // A commit that cannot be read can still be skipped.
      let found = Result { try changes(in: own.id, of: workspace) }
      if found.success?.isEmpty == true { continue }
      if skipsLeft == 0 { return (own, try found.get()) }
      skipsLeft -= 1
    }
    return nil
  }

  private static func changes(in commit: ObjectID, of workspace: Workspace) throws -> ChangeSet {
    let folder = try workspace.folderInRepository()
    let diffs = try workspace.repository().diffs(of: [commit], touching: [folder])
    // A tracker that was started, copied or moved here is no change to its tasks.
    if diffs.contains(where: { $0.adds(anyOf: [Path.join(folder, Layout.config)]) }) { return ChangeSet() }
    let revisions = try RevisionReader(workspace: workspace, projects: workspace.snapshot().projects)
      .revisions(
        in: diffs
      )
      .reversed()
    var changes = ChangeSet()
    changes.tasks = revisions.compactMap { revision in
      revision.result.map { TaskChange(before: revision.parents.first, after: $0) }
    }.filter(\.isReversible)
    let deleted = Set(revisions.filter { $0.result == nil }.map(\.task.uuid))
    for file in diffs.flatMap(\.files) {
      guard let path = Path.relative(file.path, to: folder) else { continue }
      func bytes(_ blob: ObjectID?) throws -> [UInt8]? {
        try blob.map { try workspace.read(blob: $0, at: path) }
      }
      if Layout.kind(of: path) == .view {
        changes.views.append((path, try bytes(file.old[0]), try bytes(file.new)))
      } else if Layout.kind(of: path) == .project, file.new == nil, let old = try bytes(file.old[0]) {
        changes.deleted.append(("Project " + Layout.stem(of: path), nil, path, old))
      } else if Layout.kind(of: path) == .project {
        let versions = try [file.old[0], file.new].map { blob in
          try bytes(blob).flatMap { bytes in
            // A version that cannot be read has no values to go back to.
            Result { try ProjectFile(bytes: bytes, key: Layout.stem(of: path)) }.success?.project
          }
        }
        if let after = versions[1],
          file.old[0] == nil || versions[0].map({ !after.phrases(since: $0).isEmpty }) == true
        {
          changes.projects.append((versions[0], after))
        }
      } else if file.new == nil, let old = try bytes(file.old[0]),
        let task = workspace.readable(task: old, projects: nil)?.task, deleted.contains(task.uuid)
      {
        changes.deleted.append((task.handle, task.uuid, path, old))
      }
    }
    return changes
  }
}

extension Undo.Target {
  fileprivate var remedyForSize: Message {
    guard case .last(let count) = self else { return "If you mean that, add \(.argument(.force))." }
    return "If you mean that: \(.undo(skipping: count, force: true))"
  }

  fileprivate var remedyForConflict: Message {
    guard case .last(let count) = self else { return "Nothing was changed. Set the value yourself." }
    return
      "Nothing was changed. Set the value yourself, or skip this change and undo the one before it: \(.undo(skipping: count + 1, force: false))"
  }
}
