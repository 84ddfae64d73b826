import TransitBase
import TransitModel
import TransitStore
import TransitSystem
import TransitTerminal

/// The full-screen board's loop: wait, hand events to the state, carry out its effects, draw.
package final class LiveBoard {
  private static let syncInterval = 60_000

  let session: LiveSession
  let screen: Screen
  var state: LiveState
  var isRunning = true
  private let watcher = FolderWatcher()
  private var decoder = InputDecoder()
  private var reloadTime = 0
  private var syncTime = 0

  /// - Parameter editTask: Opens a task in the user's editor, on the ordinary screen.
  package init(
    tracker: Tracker, filter: [ProjectReference], editTask: @escaping (TaskReference, Tracker) throws -> Void
  ) throws {
    let chosen = filter.isEmpty ? [] : try tracker.projects().keys(of: filter, otherwise: [])
    session = LiveSession(root: tracker.root, editTask: editTask)
    screen = try Screen()
    state = LiveState(size: screen.size, data: try session.load(detail: nil), chosenProjects: chosen)
  }

  package func run() throws {
    try screen.open()
    let outcome = Result {
      if state.data.syncMode == .manual, state.data.tasks.contains(where: { $0.number == nil }) {
        try session.start(.numbering)
      }
      while isRunning { try step() }
    }
    try screen.close()
    try outcome.get()
  }

  /// Reads the tracker again. A failure shows in the status line, and the last good picture stays.
  func reload() {
    // Once a minute keeps ages and the 48-hour window true. Where changes are not reported, it must be more often.
    var interval = 700
    do {
      let tracker = try session.tracker()
      if try [tracker.folder, tracker.claimsFolder()].compactMap({ $0 }).allSatisfy(watcher.watch) {
        interval = 60_000
      }
      state.update(
        try session.load(detail: state.openTask, withHistory: state.showsHistory, search: state.search.text))
    } catch {
      state.report(TransitError(error))
    }
    reloadTime = Clock.uptime + interval
  }

  private func step() throws {
    if state.data.syncMode == .auto, Clock.uptime >= syncTime {
      syncTime = Clock.uptime + Self.syncInterval
      try session.start(.automaticSync)
      reloadTime = 0
    }
    if Clock.uptime >= reloadTime { reload() }
    try screen.draw(state.lines)
    let wakeTime = min(reloadTime, state.data.syncMode == .auto ? syncTime : .max)
    let patience = decoder.isUndecided ? 25 : max(0, wakeTime - Clock.uptime)
    switch try screen.terminal.wait(
      milliseconds: patience, watcher: watcher, jobs: session.jobs.map(\.process))
    {
    case .input(let bytes): handle(decoder.decode(bytes))
    case .timedOut: handle(decoder.pause())
    case .resized: resize()
    case .suspendRequested: perform(.suspend)
    case .endRequested: isRunning = false
    // A short wait lets a checkout or an editor finish.
    case .filesChanged: reloadTime = min(reloadTime, Clock.uptime + 60)
    case .finished(let process): finish(process)
    }
  }

  func resize() {
    screen.forget()
    state.size = screen.size
  }

  private func handle(_ events: [InputEvent]) {
    let search = state.search.text
    for event in events where isRunning { if let effect = state.handle(event) { perform(effect) } }
    // The descriptions are searched once the typing pauses.
    if state.search.text != search, !state.search.text.isEmpty { reloadTime = Clock.uptime + 200 }
  }
}
