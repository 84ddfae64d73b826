import TransitBase
import TransitGit
import TransitModel

/// The dates of the statuses that were committed without any, on the current branch.
///
/// Only history has them. A note beside the task cache says what was found up to which commit, so that git is asked only
/// when HEAD has moved by some other hand than Transit's, and only about the commits that are new.
struct StatusDates {
  enum Depth {
    /// For reading, which must stay quick in a fresh clone with a long history.
    case recent
    case whole
  }

  private static let recentCommits = 500

  /// What `GitDirectory.headMark` said when `head` was looked at.
  private var mark = ""
  private var head: ObjectID?
  private var isWhole = false
  /// Newest first.
  private var changes: [UndatedChange] = [] {
    didSet { byTask = Dictionary(grouping: changes, by: \.task) }
  }
  private var byTask: [UUID: [UndatedChange]] = [:]

  var isEmpty: Bool { changes.isEmpty }

  /// A task's status with its dates, whether or not its file has them yet.
  func datedStatus(of task: TaskSummary) -> DatedStatus {
    byTask[task.uuid]?.first { $0.written == task.datedStatus }?.dated ?? task.datedStatus
  }

  static func current(in workspace: Workspace, depth: Depth) throws -> StatusDates {
    // With nowhere to keep the answer, every read would have to ask git.
    guard workspace.cache != nil || depth == .whole else { return StatusDates() }
    let mark = try GitDirectory.headMark(above: workspace.root) ?? ""
    var dates = stored(for: workspace) ?? StatusDates()
    if dates.mark == mark, !mark.isEmpty, dates.isWhole || depth == .recent { return dates }
    guard let repository = try workspace.repositoryIfAny() else { return StatusDates() }
    // A partial clone would fetch each old version on its own. It starts from where it was cloned, and never on a read.
    let isPartial = repository.config.promisorRemote != nil
    let head = try repository.objects.resolve("HEAD")
    if isPartial, dates.head == nil {
      dates.isWhole = true
    } else if isPartial, depth == .recent {
      return dates
    } else if let head {
      try dates.catchUp(with: head, depth: depth, in: workspace)
    }
    dates.mark = mark
    dates.head = head
    dates.store(for: workspace)
    return dates
  }

  /// Reading works without git, so a failure here is only a warning.
  static func forReading(in workspace: Workspace) -> StatusDates {
    do {
      return try current(in: workspace, depth: .recent)
    } catch {
      workspace.warn("Statuses that were changed by hand may show old dates. \(TransitError(error).message)")
      return StatusDates()
    }
  }

  /// From the whole history, trusting no note.
  static func recomputed(in workspace: Workspace) throws -> StatusDates {
    var dates = StatusDates()
    if let head = try workspace.repositoryIfAny()?.objects.resolve("HEAD") {
      try dates.catchUp(with: head, depth: .whole, in: workspace)
    }
    return dates
  }

  /// Transit's own commits have their dates, and need no look.
  static func advance(pastOwn commit: Repository.NewCommit, in workspace: Workspace) {
    var dates = stored(for: workspace) ?? StatusDates()
    guard dates.head == commit.parent else { return }
    dates.mark = commit.id.description
    dates.head = commit.id
    dates.isWhole = dates.isWhole || commit.parent == nil
    dates.store(for: workspace)
  }

  /// Finds dates for the tasks whose files show that one is missing, and that no commit read so far explains.
  mutating func complete(for tasks: [StoredTask], in workspace: Workspace) throws {
    let repository = try workspace.repository()
    func undated() -> [StoredTask] {
      tasks.filter {
        $0.irregularFile == nil && $0.task.status.isTerminal == (datedStatus(of: $0.task).completed == nil)
      }
    }
    // In a shallow clone, the commit that explains it may lie beyond the boundary.
    guard let head, !undated().isEmpty, try repository.shallowBoundary().isEmpty else { return }
    if repository.config.promisorRemote != nil {
      let commits = try repository.commits(
        ["HEAD"], touching: undated().map { try workspace.pathInRepository($0.path) })
      changes += try UndatedChange.all(in: commits, of: workspace)
    }
    // The rest were first committed so, and have only their status time to go by.
    changes += undated().map(\.task).map {
      UndatedChange(
        commit: head, task: $0.uuid, written: $0.datedStatus,
        dated: $0.datedStatus.settled(after: nil, at: $0.created))
    }
  }

  private mutating func catchUp(with new: ObjectID, depth: Depth, in workspace: Workspace) throws {
    let repository = try workspace.repository()
    let known = isWhole || depth == .recent ? head : nil
    let limit = depth == .recent ? ["--max-count=\(Self.recentCommits)"] : []
    let commits = try repository.commits(
      limit + ["--date-order", new.description] + (known.map { ["^\($0)"] } ?? []))
    isWhole = depth == .whole || (commits.count < Self.recentCommits && (isWhole || known == nil))
    // After a switch or a reset, some of what was found is no longer on this branch.
    let gone = try Set(
      known.map { changes.isEmpty ? [] : try repository.commits([$0.description, "^\(new)"]) }
        ?? changes.map(\.commit))
    changes = try UndatedChange.all(in: commits, of: workspace) + changes.filter { !gone.contains($0.commit) }
  }

  private static func noteName(for workspace: Workspace) -> String {
    "status-dates-\(UUID.derived(from: workspace.root))"
  }

  /// Like the task cache, the note is only a short cut, so a failure to read or write it is not reported.
  private static func stored(for workspace: Workspace) -> StatusDates? {
    guard
      let bytes = Result(catching: { try workspace.cache?.folder.read(noteName(for: workspace)) }).success
        ?? nil,
      case let lines = String(utf8: bytes).lines, lines.count >= 4, lines.last == "end"
    else { return nil }
    var dates = StatusDates()
    dates.mark = lines[0]
    dates.head = lines[1].isEmpty ? nil : ObjectID(lines[1])
    dates.isWhole = lines[2] == "whole"
    dates.changes = lines[3...].compactMap(UndatedChange.init(line:))
    return dates
  }

  private func store(for workspace: Workspace) {
    let lines = [mark, head?.description ?? "", isWhole ? "whole" : "recent"] + changes.map(\.line) + ["end"]
    _ = Result {
      try workspace.cache?.folder.writeDisposable(
        [Array(lines.joined(separator: "\n").utf8)], to: Self.noteName(for: workspace))
    }
  }
}
