import TransitBase
import TransitFormat
import TransitGit
import TransitModel

/// A status that a commit changed without its dates, as an editor or a host's web page does.
struct UndatedChange {
  let commit: ObjectID
  let task: UUID
  /// What the commit left in the file.
  let written: DatedStatus
  /// What a command would have written at the commit's time.
  let dated: DatedStatus

  /// Those that some commits made to a tracker's tasks, in the order of the commits.
  static func all(in commits: [ObjectID], of workspace: Workspace) throws -> [UndatedChange] {
    let folder = try workspace.pathInRepository(Layout.tasks)
    // In batches, so that a long history need not be in memory at once.
    return try stride(from: 0, to: commits.count, by: 2000).flatMap { start in
      let diffs = try workspace.repository().diffs(
        of: Array(commits[start...].prefix(2000)), touching: [folder]
      )
      .filter { !$0.files.allSatisfy(\.isNew) }
      let tasks = try read(diffs.flatMap(\.files), of: workspace)
      return diffs.flatMap { changes(in: $0, tasks: tasks) }
    }
  }

  private static func changes(in diff: CommitDiff, tasks: [ObjectID: TaskSummary]) -> [UndatedChange] {
    let parents = Dictionary(
      grouping: diff.files.flatMap(\.old).compactMap { $0.flatMap { tasks[$0] } }, by: \.uuid)
    return diff.files.compactMap { $0.new.flatMap { tasks[$0] } }.compactMap { after in
      let sameTime = parents[after.uuid, default: []].filter {
        $0.datedStatus.changed == after.datedStatus.changed
      }
      guard let before = sameTime.first, !sameTime.contains(where: { $0.status == after.status }) else {
        return nil
      }
      let dated = after.datedStatus.settled(after: before.datedStatus, at: Timestamp(seconds: diff.authored))
      return UndatedChange(commit: diff.id, task: after.uuid, written: after.datedStatus, dated: dated)
    }
  }

  private static func read(_ files: [CommitDiff.File], of workspace: Workspace) throws -> [ObjectID:
    TaskSummary]
  {
    let versions = files.filter { Layout.kind(inRepository: $0.path) == .task }.flatMap(\.versions)
    return try workspace.tasks(in: versions, projects: nil).compactMapValues { $0?.summary }
  }
}

/// One line of text for each, in the note that `StatusDates` keeps.
extension UndatedChange {
  var line: String {
    let times = [written.changed, written.completed, dated.changed, dated.completed]
    return ([commit.description, task.description, written.status.rawValue] + times.map { $0?.exact ?? "-" })
      .joined(separator: " ")
  }

  init?(line: String) {
    let words = line.words
    let times = words.dropFirst(3).map { Timestamp($0, in: .utc) }
    guard words.count == 7, let task = UUID(words[1]), let status = Status(rawValue: words[2]),
      let writtenTime = times[0], let datedTime = times[2]
    else { return nil }
    self.init(
      commit: ObjectID(words[0]), task: task,
      written: DatedStatus(status: status, changed: writtenTime, completed: times[1]),
      dated: DatedStatus(status: status, changed: datedTime, completed: times[3]))
  }
}
