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

  static func current(in tracker: Tracker, depth: Depth) throws -> StatusDates {
    // With nowhere to keep the answer, every read would have to ask git.
    guard tracker.cache != nil || depth == .whole else { return StatusDates() }
    let mark = try GitDirectory.headMark(above: tracker.root) ?? ""
    var dates = stored(for: tracker) ?? StatusDates()
    if dates.mark == mark, !mark.isEmpty, dates.isWhole || depth == .recent { return dates }
    guard let repository = try tracker.repositoryIfAny() else { return StatusDates() }
    // A partial clone would fetch each old version on its own. It starts from where it was cloned, and never on a read.
    let isPartial = repository.config.promisorRemote != nil
    let head = try repository.objects.resolve("HEAD")
    if isPartial, dates.head == nil {
      dates.isWhole = true
    } else if isPartial, depth == .recent {
      return dates
    } else if let head {
      try dates.catchUp(with: head, depth: depth, in: tracker)
    }
    dates.mark = mark
    dates.head = head
    dates.store(for: tracker)
    return dates
  }

  /// From the whole history, trusting no note.
  static func recomputed(in tracker: Tracker) throws -> StatusDates {
    var dates = StatusDates()
    if let head = try tracker.repositoryIfAny()?.objects.resolve("HEAD") {
      try dates.catchUp(with: head, depth: .whole, in: tracker)
    }
    return dates
  }

  /// Transit's own commits have their dates, and need no look.
  static func advance(pastOwn commit: Repository.NewCommit, in tracker: Tracker) {
    var dates = stored(for: tracker) ?? StatusDates()
    guard dates.head == commit.parent else { return }
    dates.mark = commit.id.description
    dates.head = commit.id
    dates.isWhole = dates.isWhole || commit.parent == nil
    dates.store(for: tracker)
  }

  /// Finds dates for the tasks whose files show that one is missing, and that no commit read so far explains.
  mutating func complete(for tasks: [StoredTask], in tracker: Tracker) throws {
    let repository = try tracker.repository()
    func undated() -> [StoredTask] {
      tasks.filter {
        $0.irregularFile == nil && $0.task.status.isTerminal == (datedStatus(of: $0.task).completed == nil)
      }
    }
    // In a shallow clone, the commit that explains it may lie beyond the boundary.
    guard let head, !undated().isEmpty, try repository.shallowBoundary().isEmpty else { return }
    if repository.config.promisorRemote != nil {
      let commits = try repository.commits(
        ["HEAD"], touching: undated().map { try tracker.pathInRepository($0.path) })
      changes += try UndatedChange.all(in: commits, of: tracker)
    }
    // The rest were first committed so, and have only their status time to go by.
    changes += undated().map(\.task).map {
      UndatedChange(
        commit: head, task: $0.uuid, written: $0.datedStatus,
        dated: $0.datedStatus.settled(after: nil, at: $0.created))
    }
  }

  private mutating func catchUp(with new: ObjectID, depth: Depth, in tracker: Tracker) throws {
    let repository = try tracker.repository()
    let known = isWhole || depth == .recent ? head : nil
    let limit = depth == .recent ? ["--max-count=\(Self.recentCommits)"] : []
    let commits = try repository.commits(
      limit + ["--date-order", new.description] + (known.map { ["^\($0)"] } ?? []))
    isWhole = depth == .whole || (commits.count < Self.recentCommits && (isWhole || known == nil))
    // After a switch or a reset, some of what was found is no longer on this branch.
    let gone = try Set(
      known.map { changes.isEmpty ? [] : try repository.commits([$0.description, "^\(new)"]) }
        ?? changes.map(\.commit))
    changes = try UndatedChange.all(in: commits, of: tracker) + changes.filter { !gone.contains($0.commit) }
  }

  private static func noteName(for tracker: Tracker) -> String {
    "status-dates-\(UUID.derived(from: tracker.root))"
  }

  /// Like the task cache, the note is only a short cut, so a failure to read or write it is not reported.
  private static func stored(for tracker: Tracker) -> StatusDates? {
    guard
      let bytes = Result(catching: { try tracker.cache?.folder.read(noteName(for: tracker)) }).success ?? nil,
      case let lines = String(utf8: bytes).lines, lines.count >= 4, lines.last == "end"
    else { return nil }
    var dates = StatusDates()
    dates.mark = lines[0]
    dates.head = lines[1].isEmpty ? nil : ObjectID(lines[1])
    dates.isWhole = lines[2] == "whole"
    dates.changes = lines[3...].compactMap(UndatedChange.init(line:))
    return dates
  }

  private func store(for tracker: Tracker) {
    let lines = [mark, head?.description ?? "", isWhole ? "whole" : "recent"] + changes.map(\.line) + ["end"]
    _ = Result {
      try tracker.cache?.folder.writeDisposable(
        [Array(lines.joined(separator: "\n").utf8)], to: Self.noteName(for: tracker))
    }
  }
}

extension Tracker {
  /// Reading works without git, so a failure here is only a warning.
  func readStatusDates() -> StatusDates {
    do {
      return try StatusDates.current(in: self, depth: .recent)
    } catch {
      warn("Statuses that were changed by hand may show old dates. \(TransitError(error).message)")
      return StatusDates()
    }
  }
}
