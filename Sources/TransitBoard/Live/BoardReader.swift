import TransitBase
import TransitModel
import TransitService

/// Reads what the live board shows. Reading takes no lock and no network, so it is done on the key loop.
struct BoardReader {
  private let service: Service
  /// Keeps the tasks' texts in memory, so that a filter's search does not hold up the next key. One task is quicker
  /// to read without it.
  private var keepingService: Service
  private let weekStart: Weekday
  private let userName: String

  init(service: Service) throws {
    self.service = service
    keepingService = service
    keepingService.keeper = SnapshotKeeper()
    userName = try service.userName().result.get()
    // A setting that is wrong must not keep the board from opening. Any command that needs it says so.
    weekStart = Result(catching: service.calendar.weekStart).success ?? .monday
  }

  /// - Parameter open: The task whose detail is open.
  func load(open: UUID? = nil, withHistory: Bool = false, tests: [ContentTest] = [], isSyncing: Bool = false)
    throws
    -> LiveData
  {
    let client = ServiceClient(of: keepingService)
    let times = service.environment.times
    var data = LiveData(
      now: times.now, zone: service.environment.zone, weekStart: weekStart, userName: userName)
    let list = try client.ask { $0.tasks(matching: TaskQuery()) }
    data.tasks = list.tasks
    data.projects = list.projects
    if let task = list.tasks.first(where: { $0.uuid == open }) {
      data.sheet = try sheet(of: task)
      if withHistory {
        let history = try client.ask { $0.history(of: TaskReference(task.uuid)) }.history
        data.history = HistorySheet(history, times: times)
      }
    }
    if !tests.isEmpty { data.found = (tests, try client.ask { $0.passed(of: tests) }) }
    let sync = try client.ask { $0.syncState() }
    data.syncMode = sync.mode
    data.syncState = Self.describe(sync, isSyncing: isSyncing, times: times)
    data.problems = client.warnings.map(\.boardText)
    return data
  }

  /// Its warnings are those of the whole list, which the board shows already.
  func sheet(of task: TaskSummary) throws -> TaskSheet {
    TaskSheet(try service.task(listed: task).result.get(), in: service.environment)
  }

  private static func describe(_ sync: SyncState, isSyncing: Bool, times: TimeLabels) -> String {
    if !sync.hasRemote { return "no remote" }
    if sync.mode == .off { return "sync is off" }
    if isSyncing { return "syncing…" }
    if let failure = sync.lastFailure { return "sync failed: " + failure }
    if sync.unpushedCount > 0 { return "\(sync.unpushedCount.counting("change")) not pushed" }
    return sync.lastSuccess.map { "synced \(times.timeAndAge($0))" } ?? "not synced yet"
  }
}
