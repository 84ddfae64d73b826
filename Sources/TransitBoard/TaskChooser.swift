import TransitModel
import TransitSystem
import TransitTerminal

/// A full-screen list of tasks that narrows as someone types, from which one is chosen.
package struct TaskChooser {
  /// More than anyone scrolls through.
  private static let mostTasks = 500

  private let title: String
  private let finder: TaskFinder
  private var typed: TextField
  private var found: [TaskSummary]
  private var cursor = 0

  package init(_ title: String, among tasks: [TaskSummary], typed text: String) {
    self.title = title
    finder = TaskFinder(among: tasks)
    typed = TextField(text)
    found = finder.tasks(fitting: text, limit: Self.mostTasks)
  }

  /// Nil if the user cancels.
  package mutating func run() throws -> TaskSummary? {
    let screen = try Screen()
    try screen.open()
    let choice = Result { try choose(on: screen) }
    try screen.close()
    return try choice.get()
  }

  private mutating func choose(on screen: Screen) throws -> TaskSummary? {
    var decoder = InputDecoder()
    let idleWatcher = FolderWatcher()
    let alarm = try Alarm()
    while true {
      try screen.draw(lines(size: screen.size))
      var events: [InputEvent] = []
      let patience = decoder.patience ?? Int.max
      switch try screen.terminal.wait(milliseconds: patience, watcher: idleWatcher, alarm: alarm) {
      case .input(let bytes): events = decoder.decode(bytes)
      case .timedOut: events = decoder.pause()
      case .resized: screen.forget()
      case .endRequested: return nil
      case .suspendRequested: try screen.closed(screen.terminal.suspend)
      case .filesChanged, .alarmRang: break
      }
      for event in events {
        if [.escape, .control("c")].contains(event) { return nil }
        if event == .enter, !found.isEmpty { return found[cursor] }
        handle(event)
      }
    }
  }

  private mutating func handle(_ event: InputEvent) {
    switch event {
    case .up, .backTab, .control("p"), .mouse(.wheelUp, _, _): cursor = max(0, cursor - 1)
    case .down, .tab, .control("n"), .mouse(.wheelDown, _, _):
      cursor = max(0, min(found.count - 1, cursor + 1))
    default:
      let before = typed.text
      typed.handle(event)
      guard typed.text != before else { return }
      found = finder.tasks(fitting: typed.text, limit: Self.mostTasks)
      cursor = 0
    }
  }

  private func lines(size: (columns: Int, rows: Int)) -> [Line] {
    let room = max(1, size.rows - 2)
    let rows = found.enumerated().dropFirst(max(0, cursor + 1 - room)).prefix(room).map { index, task in
      [
        Line(index == cursor ? "▶ " : "  ", .bold) + task.handleLabel, task.status.label,
        Line(task.name, index == cursor ? .bold : .plain),
      ]
    }
    let list =
      rows.isEmpty ? [Line("  No task matches.", .dim)] : Table.lines(rows, width: size.columns, flexible: 2)
    let prompt = Line(title + " ", .bold)
    let entry = typed.lines(width: max(10, size.columns - prompt.cells), height: 1, hasFocus: true)
    let hints = Line("Type a part of its name or number · ↑↓ enter choose · esc cancel", .dim)
    return entry.prefixed(by: prompt) + list + [Line](repeating: "", count: max(0, room - list.count)) + [
      hints
    ]
  }
}
