import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Checker {
  /// Statuses that were changed by hand without their dates, and dates that disagree with the status.
  func dates() throws -> [Diagnosis] {
    let edited = try tracker.repositoryIfAny() == nil ? [] : Set(lastCommit.uncommittedPaths())
    let history = try modifications()
    return try scan.tasks.filter { $0.handMade == nil }.compactMap { stored in
      let progress = stored.task.progress
      let previous = edited.contains(stored.path) ? try lastCommit.task(at: stored.path)?.task.progress : nil
      let undated =
        previous?.status ?? progress.status == progress.status
        ? try undatedChange(to: stored, among: history[stored.path] ?? []) : nil
      let settled = progress.settled(
        after: undated?.before ?? previous, at: undated?.time ?? tracker.surroundings.now)
      guard settled != progress else { return nil }
      let file = try file(of: stored)
      var task = file.task
      task.progress = settled
      let mended = try file.updated(to: task)
      let disagrees = progress.status.isTerminal == (progress.completed == nil)
      let cause =
        disagrees
        ? "The status is \(progress.status.rawValue), but there is \(progress.completed == nil ? "no" : "a") 'completed' time."
        : "The status was changed without its dates."
      let finding = Finding(
        .dates, disagrees ? .error : .warning, problem(at: stored.path, line: file.statusLine, cause),
        in: file.text,
        fix: Finding.Fix("Set the dates", from: file.text, to: mended.text))
      return Diagnosis(
        finding: finding, path: stored.path,
        repair: .write([FileWrite(path: stored.path, bytes: mended.bytes, replacing: file.bytes)]))
    }
  }

  /// Every committed edit of each task file, newest first.
  private func modifications() throws -> [String: [Repository.Modification]] {
    guard lastCommit.exists else { return [:] }
    let (repository, folder) = (try tracker.repository(), try tracker.folderInRepository())
    repository.useLibGit2()
    return Dictionary(grouping: try repository.modifications(under: Path.join(folder, Layout.tasks))) {
      Path.relative($0.path, to: folder) ?? ""
    }
  }

  /// The commit that gave a task its status, if it left the status time as it was.
  private func undatedChange(to stored: StoredTask, among edits: [Repository.Modification]) throws -> (
    before: Progress, time: Timestamp
  )? {
    let current = stored.task.progress
    for edit in edits {
      func version(_ blob: ObjectID) throws -> Task? {
        tracker.readable(task: try tracker.read(blob: blob, at: stored.path), projects: nil)?.task
      }
      guard let before = try version(edit.old) else { continue }
      guard before.uuid == stored.task.uuid, before.progress.changed == current.changed else { return nil }
      guard before.status != current.status, let after = try version(edit.new)?.progress else { continue }
      if (after.status, after.changed) == (current.status, current.changed) {
        return (before.progress, Timestamp(seconds: edit.authored))
      }
    }
    return nil
  }
}
