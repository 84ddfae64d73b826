import TransitBase
import TransitModel
import TransitService
import TransitStore
import TransitSystem
import TransitTerminal

/// The full-screen board's loop: wait, hand events to the state, carry out its effects, draw.
package final class LiveBoard {
  /// Opens a task in the user's editor, on the ordinary screen.
  package typealias TaskEditor = (TaskReference, ServiceClient) throws -> Void

  /// How long quitting waits for a request without saying so, in milliseconds like the others.
  static let unannouncedWait = 500
  private static let syncInterval = 60_000
  /// How often to ask whether an automatic sync has ended.
  private static let syncPollInterval = 200

  let service: Service
  let reader: BoardReader
  let editTask: TaskEditor
  let screen: Screen
  let alarm: Alarm
  let requests: RequestQueue
  var automaticSyncs: [DetachedProcess] = []
  var state: LiveState
  var isRunning = true
  private let watcher = FolderWatcher()
  private var decoder = InputDecoder()
  private var reloadTime = 0
  private var syncTime = 0

  package init(service original: Service, query: TaskQuery, editTask: @escaping TaskEditor) throws {
    var service = original
    // The board stays with this tracker, whatever becomes of the settings that led to it.
    service.directory = try original.location().result.get().root
    reader = try BoardReader(service: service)
    // What the command line got wrong is refused there, and not in the status line.
    if query.isWritten { _ = try service.board(matching: query).result.get() }
    let view = try query.view.map { try service.view(named: $0).result.get() }
    let data = try reader.load()
    self.service = service
    self.editTask = editTask
    alarm = try Alarm()
    requests = RequestQueue(for: service, ringing: alarm)
    screen = try Screen()
    state = LiveState(
      size: screen.size, data: data, chosenProjects: try data.projects.keys(of: query.projects, otherwise: [])
    )
    guard query.isWritten else { return }
    let parts = [view?.query, query.text].compactMap { $0 }
    try state.use(
      query: parts.count == 1 ? parts[0] : parts.map { "(\($0))" }.joined(separator: " "), sort: view?.sort)
  }

  /// - Parameter tell: Prints a line, once the board has left the screen.
  package func run(telling tell: (String) -> Void) throws {
    try screen.open()
    if state.data.syncMode == .manual, state.data.tasks.contains(where: { $0.number == nil }) {
      requests.add(.giveNumbers)
    }
    let outcome = Result { while isRunning { try step() } }
    let closing = Result { try screen.close() }
    try finishRequests(telling: tell)
    try outcome.get()
    try closing.get()
  }

  /// Reads the tracker again. A failure shows in the status line, and the last good picture stays.
  func reload() {
    // Once a minute keeps ages and the 48-hour window true. Where changes are not reported, it must be more often.
    var interval = 700
    do {
      if try service.location().result.get().folders.allSatisfy(watcher.watch) { interval = 60_000 }
      var data = try reader.load(
        open: state.openTask, withHistory: state.showsHistory, tests: state.query.condition.contentTests,
        isSyncing: !automaticSyncs.isEmpty || requests.pending.contains(where: \.isSync))
      for request in requests.pending { data.anticipate(request, at: data.now) }
      state.update(data)
    } catch {
      state.report(TransitError(error))
    }
    reloadTime = Clock.uptime + interval
  }

  func resize() {
    screen.forget()
    state.size = screen.size
  }

  private func step() throws {
    keepAutomaticSyncsGoing()
    if Clock.uptime >= reloadTime { reload() }
    readPreviewIfNeeded()
    try screen.draw(state.lines)
    let patience = decoder.patience ?? max(0, wakeTime - Clock.uptime)
    switch try screen.terminal.wait(milliseconds: patience, watcher: watcher, alarm: alarm) {
    case .input(let bytes): handle(decoder.decode(bytes))
    case .timedOut: handle(decoder.pause())
    case .resized: resize()
    case .suspendRequested: perform(.suspend)
    case .endRequested: isRunning = false
    // A short wait lets a checkout or an editor finish.
    case .filesChanged: reloadTime = min(reloadTime, Clock.uptime + 60)
    case .alarmRang: while let answer = requests.takeAnswer() { show(answer) }
    }
  }

  private func readPreviewIfNeeded() {
    guard let task = state.taskAwaitingPreview else { return }
    state.preview = (task.uuid, Result { try reader.sheet(of: task) }.mapError(TransitError.init))
  }

  private var wakeTime: Int {
    let nextSync = state.data.syncMode == .auto ? syncTime : .max
    let nextPoll = automaticSyncs.isEmpty ? .max : Clock.uptime + Self.syncPollInterval
    return min(reloadTime, nextSync, nextPoll)
  }

  private func keepAutomaticSyncsGoing() {
    let running = automaticSyncs.filter { $0.isRunning() }
    if running.count < automaticSyncs.count { reloadTime = 0 }
    automaticSyncs = running
    guard state.data.syncMode == .auto, Clock.uptime >= syncTime else { return }
    syncTime = Clock.uptime + Self.syncInterval
    reloadTime = 0
    switch service.startAutomaticSync().result {
    case .success(let sync): automaticSyncs += sync.map { [$0] } ?? []
    case .failure(let refusal): state.report(refusal)
    }
  }

  private func handle(_ events: [InputEvent]) {
    let tests = state.query.condition.contentTests
    for event in events where isRunning {
      if let effect = state.handle(event) { perform(effect) }
    }
    // The descriptions are searched once the typing pauses.
    if case let now = state.query.condition.contentTests, now != tests, !now.isEmpty {
      reloadTime = Clock.uptime + 200
    }
  }
}
