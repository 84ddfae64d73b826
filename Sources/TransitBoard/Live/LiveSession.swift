import TransitBase
import TransitHistory
import TransitModel
import TransitStore
import TransitSync
import TransitSystem

/// The live board's dealings with the tracker. Whatever may use the network runs as another process.
final class LiveSession {
  enum Job {
    case sync, automaticSync, numbering, adding, claims

    fileprivate var arguments: [String] {
      switch self {
      case .sync: ["sync"]
      case .automaticSync: ["sync", "--automatic"]
      case .numbering: ["commit", "--numbers-only"]
      case .claims: ["sync", "--claims"]
      case .adding: ["api", "create_task", "-"]
      }
    }
  }

  let root: String
  let editTask: (TaskReference, Tracker) throws -> Void
  var jobs: [(job: Job, process: BackgroundJob)] = []
  /// The form of the task being added, to be opened again should that fail.
  var unsavedForm: Form?
  /// From the latest load or write.
  private(set) var warnings: [String] = []

  init(root: String, editTask: @escaping (TaskReference, Tracker) throws -> Void) {
    self.root = root
    self.editTask = editTask
  }

  /// A new one each time, since settings and branches change while the board is open.
  func tracker() throws -> Tracker {
    try Tracker(from: root, environment: Environment { [weak self] in self?.warnings.append($0.boardText) })
  }

  func load(detail: UUID?, withHistory: Bool = false, search: String = "") throws -> LiveData {
    warnings = []
    let tracker = try tracker()
    let times = tracker.environment.times
    var data = LiveData(now: times.now, zone: tracker.environment.zone)
    (data.tasks, data.projects) = try tracker.tasks(matching: TaskQuery())
    if let task = data.tasks.first(where: { $0.uuid == detail }) {
      let found = try self.detail(of: task, in: tracker)
      data.sheet = TaskSheet(found, in: tracker)
      data.history = withHistory ? HistorySheet(try TaskHistory(of: found, in: tracker), times: times) : nil
    }
    if !search.isBlank {
      let query = TaskQuery(.search(search))
      data.found = (search, Set(try tracker.tasks(matching: query).tasks.map(\.uuid)))
    }
    data.syncMode = try tracker.settings().syncMode()
    data.syncState = try syncState(of: tracker, mode: data.syncMode, times: times)
    data.problems = warnings
    warnings = []
    return data
  }

  func detail(of task: TaskSummary, in tracker: Tracker) throws -> TaskDetail {
    // By number it takes one file; by UUID, which is always right, a look at all.
    let byNumber = task.number.flatMap { number in Result { try tracker.task(TaskReference(number)) }.success
    }
    return try byNumber.flatMap { $0.task.uuid == task.uuid ? $0 : nil }
      ?? tracker.task(TaskReference(task.uuid))
  }

  func write(_ change: (Tracker) throws -> Void) throws {
    let tracker = try tracker()
    tracker.defersNumbering = true
    try change(tracker)
    if tracker.hasEndedLease { try start(.claims) }
    if tracker.hasDeferredNumbering { try start(.numbering) }
    if tracker.hasCommitted, try tracker.settings().syncMode() == .auto { try start(.automaticSync) }
  }

  func start(_ job: Job, input: [UInt8] = []) throws {
    guard job != .sync || !jobs.contains(where: { $0.job == job }) else { return }
    jobs.append(
      (job, try BackgroundJob([ThisProcess.executable, "-C", root, "--json"] + job.arguments, input: input)))
  }

  private func syncState(of tracker: Tracker, mode: SyncMode, times: TimeLabels) throws -> String {
    guard try tracker.repositoryIfAny() != nil, try tracker.remoteName() != nil else { return "no remote" }
    if mode == .off { return "sync is off" }
    if jobs.contains(where: { $0.job == .sync || $0.job == .automaticSync }) { return "syncing…" }
    let log = SyncLog(of: tracker)
    if let failure = try log.lastFailure() { return "sync failed: " + failure.message }
    let waiting = try tracker.unpushedChangeCount()
    return waiting > 0
      ? "\(waiting.counting("change")) not pushed"
      : try log.lastSuccess().map { "synced \(times.timeAndAge($0))" } ?? "not synced yet"
  }
}
