import TransitModel
import TransitSystem

extension Checker {
  /// Statuses that were changed by hand without their dates, and dates that disagree with the status.
  func dates() throws -> [Diagnosis] {
    let edited = try editedPaths()
    let dates = try onlyPath == nil ? StatusDates.recomputed(in: workspace) : snapshot.statusDates
    return try tasks.filter { $0.irregularFile == nil }.compactMap { stored in
      let datedStatus = stored.task.datedStatus
      let previous =
        edited.contains(stored.path) ? try lastCommit.task(at: stored.path)?.task.datedStatus : nil
      let isEdited = previous.map { $0.status != datedStatus.status } ?? false
      let settled = (isEdited ? datedStatus : dates.datedStatus(of: stored.task)).settled(
        after: isEdited ? previous : nil, at: workspace.environment.now)
      guard settled != datedStatus else { return nil }
      let file = try snapshot.file(of: stored)
      var task = file.task
      task.datedStatus = settled
      let mended = try file.updated(to: task)
      let disagrees = datedStatus.status.isTerminal == (datedStatus.completed == nil)
      let cause =
        disagrees
        ? "The status is \(datedStatus.status.rawValue), but there is \(datedStatus.completed == nil ? "no" : "a") 'completed' time."
        : "The status was changed, but its dates were not updated."
      // Without history, as in the hook's copy of what is staged, the commit that is to come may yet date it.
      let finding = Finding(
        .dates, disagrees && lastCommit.exists ? .error : .warning,
        problem(at: stored.path, line: file.statusLine, cause),
        in: file.text,
        fix: Finding.Fix("Set the dates", from: file.text, to: mended.text))
      return Diagnosis(
        finding: finding, path: stored.path,
        repair: .write([FileWrite(path: stored.path, bytes: mended.bytes, replacing: file.bytes)]))
    }
  }

  /// The files that may differ from HEAD's.
  private func editedPaths() throws -> PathSet {
    if let onlyPath { return [onlyPath] }
    return try workspace.repositoryIfAny() == nil ? [] : PathSet(lastCommit.uncommittedPaths())
  }
}
