import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// Takes back the last change that was made in this work tree and is not yet undone.
package struct Undo {
  /// One key too many must not abandon a whole import.
  package static let mostTasksUnforced = 20

  /// The commit that was undone.
  package let commit: String
  package let subject: String
  /// What undoing it did.
  package let recording: RecordedChanges

  /// - Parameter skipping: How many later changes to leave standing.
  package static func perform(with writer: Writer, skipping: Int = 0, force: Bool = false) throws -> Undo {
    let workspace = writer.workspace
    try workspace.requireNoGitOperation()
    if try !workspace.uncommittedPaths().isEmpty {
      guard try workspace.settings().commits() else {
        throw TransitError(
          .nothingToUndo, "The latest changes are not committed, and undo works on commits.",
          remedy: "Record them first: \(.commit)")
      }
      workspace.warn("There are uncommitted edits, which undo passes over. To record them: \(.commit)")
    }
    guard let (own, changeSet) = try lastChange(in: workspace, skipping: skipping) else {
      throw TransitError(
        .nothingToUndo, "No change that was made here is left to undo on this branch.",
        remedy: "See what has changed: \(.showLog)")
    }
    guard force || changeSet.tasks.count <= Self.mostTasksUnforced else {
      throw TransitError(
        .invalidInput, "Undoing \(own.subject.quoted) would change \(changeSet.tasks.count) tasks.",
        remedy: "If you mean that: \(.undo(skipping: skipping, force: true))")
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
        remedy:
          "Nothing was changed. Set the value yourself, or undo the change before: \(.undo(skipping: skipping + 1, force: false))"
      )
    }
  }

  private static func lastChange(in workspace: Workspace, skipping: Int) throws -> (
    own: (id: ObjectID, subject: String), changes: ChangeSet
  )? {
    var skipsLeft = skipping
    for own in try OwnCommits(in: workspace.repository()).standing {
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
      if Layout.kind(of: path) == .project, file.new == nil, let old = try bytes(file.old[0]) {
        changes.deleted.append(("Project " + Layout.stem(of: path), nil, path, old))
      } else if Layout.kind(of: path) == .project {
        let versions = try [file.old[0], file.new].map { blob in
          try bytes(blob).flatMap { bytes in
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
