import Synchronization
import TransitBase
import TransitHTTP
import TransitModel
import TransitService
import TransitSystem

/// Watches the tracker on a thread of its own, and tells the open pages when to look again.
final class ChangeFeed: Sendable {
  private enum Event: String {
    /// Tasks, projects, views or claims may differ.
    case changed
    /// The commit or the sync that followed a change is over too.
    case settled

    var text: String { "data: \(rawValue)\n\n" }
  }

  /// A page that has only now connected may have missed anything.
  static let greeting = Event.changed.text + Event.settled.text

  /// In milliseconds.
  private enum Interval {
    /// A save or a pull comes as a burst of changes. It is over after this much quiet, or else after `longestBurst`.
    static let quiet = 15
    static let longestBurst = 60
    static let settling = 700
    /// For where the system cannot watch.
    static let polling = 2_000
    static let syncing = 60_000
    /// Days end and claims run out without a change to any file.
    static let ageing = 300_000
  }

  let keeper = SnapshotKeeper()
  private let service: Service
  private let broadcast: Broadcast
  private let syncs = Mutex<[DetachedProcess]>([])
  private let isStopped = Atomic(false)

  init(of service: Service, to broadcast: Broadcast) {
    self.service = service
    self.broadcast = broadcast
  }

  /// The pages are told when these have ended.
  func follow(_ started: [DetachedProcess]) { syncs.withLock { $0 += started } }

  func stop() { isStopped.store(true, ordering: .relaxed) }

  /// Returns only after `stop`.
  func run() {
    let watcher = FolderWatcher()
    var isWatching = watch(with: watcher)
    readAhead()
    var lastChange = Clock.uptime
    var nextSync = Clock.uptime
    var isSettled = true
    while !isStopped.load(ordering: .relaxed) {
      if Clock.uptime >= nextSync {
        switch service.startAutomaticSync().result {
        case .success(let sync): follow(sync.map { [$0] } ?? [])
        case .failure(let refusal): service.environment.warn("No sync was started. \(refusal.message)")
        }
        nextSync = Clock.uptime + Interval.syncing
      }
      let patience = isWatching ? Interval.ageing : Interval.polling
      if waitForBurst(from: watcher) || Clock.uptime - lastChange >= patience {
        // New folders need watches of their own, and before anyone reads them.
        isWatching = watch(with: watcher)
        broadcast.send(Event.changed.text)
        lastChange = Clock.uptime
        isSettled = false
      } else if takeEndedSyncs() || !isSettled {
        broadcast.send(Event.settled.text)
        isSettled = true
      }
    }
  }

  /// Reads the board while the browser is still starting. If that fails, the page's own call says why.
  private func readAhead() {
    var reader = service
    reader.keeper = keeper
    _ = reader.board(matching: TaskQuery())
  }

  /// False where the folders cannot be watched, or not even found. The pages' own calls then say why.
  private func watch(with watcher: FolderWatcher) -> Bool {
    Result { try service.location().result.get().folders.allSatisfy(watcher.watch) }.success ?? false
  }

  /// False if nothing has changed for a while.
  private func waitForBurst(from watcher: FolderWatcher) -> Bool {
    do {
      guard try watcher.waitForChange(within: Interval.settling) else { return false }
      let deadline = Clock.uptime + Interval.longestBurst
      while Clock.uptime < deadline, try watcher.waitForChange(within: Interval.quiet) {}
    } catch {
      service.environment.warn(TransitError(error).message)
      Clock.sleep(milliseconds: Interval.polling)
    }
    return true
  }

  private func takeEndedSyncs() -> Bool {
    syncs.withLock { running in
      let count = running.count
      running.removeAll { !$0.isRunning() }
      return running.count < count
    }
  }
}
