import TransitModel
import TransitStore
import TransitTerminal

extension LiveState {
  static let help: [(String, String)] = [
    ("←↓↑→ hjkl", "select; g and G go to the ends"), ("enter", "open the task"),
    ("mouse", "select, click again to open, scroll, drag a card"), ("a", "add a task"),
    ("u", "undo the last change"),
    ("s", "sync"), (",", "settings and projects"),
    ("esc", "clear the chosen cards or the filters, or go back"),
    ("q", "quit, or go back"), ("", ""), ("Change", ""),
    ("space", "choose several cards, to change in one commit"), ("H L, shift-←→", "move one column"),
    ("1 to 5", "move to that column"),
    ("i r", "hand off: ready for implementation, or for review"),
    ("p", "priority"), ("t", "label"), ("d", "due date"), ("w", "assignee"), ("m", "project"),
    ("z", "snooze"),
    ("b", "tick a box of the checklist"), ("", ""), ("Look", ""),
    ("/", "filter by words or a query: label:ui -is:blocked"), ("v", "saved views"),
    ("f", "filter by project"),
    ("o", "list the older finished tasks"), ("P", "preview pane"), ("C", "one-line cards"),
    ("S", "sort by priority or due date"), ("R", "lanes by project, assignee or parent"),
    ("", ""), ("In a task", ""), ("e", "edit its fields"), ("c", "comment"),
    ("o", "open it in your editor"), ("h", "show or hide its history"),
    ("x", "abandon it, or restore it"), ("p t d w m z i r b", "as on the board"),
  ]

  private static let sortings: [TaskSorting?] = [
    nil, TaskSorting(.field(.priority), .field(.due)), TaskSorting(.field(.due), .field(.priority)),
  ]

  mutating func handleBoard(_ event: InputEvent) -> Effect? {
    switch event {
    case .character("q"): return .quit
    case .character("s"): return .request(.sync)
    case .character("u"): return .request(.undo)
    case .character("o"): openOlder()
    case .character("?"): page = .help
    case .character("f"): page = .filter
    case .character(","): page = .settings
    case .character("/"): isSearching = true
    case .character("v"): return .pickView
    case .character(" "): toggleChoice()
    case .character("P"): showsPreview.toggle()
    case .character("C"): columns.hasOneLineCards.toggle()
    case .character("S"): sorting = Self.sortings.element(after: sorting)
    case .character("R"):
      columns.grouping = ([nil] + BoardLane.Grouping.allCases).element(after: columns.grouping)
    case .character(let key) where Self.triageKeys.contains(key): return triage(by: key)
    case .escape:
      if columns.chosen.isEmpty { clearFilters() }
      columns.chosen = []
      columns.drag = nil
    case .character("a"):
      addsTaskNext = data.projects.active.isEmpty
      form = addsTaskNext ? .project(nil, among: data.projects) : newTaskForm()
      if addsTaskNext { notice = ("A task needs a project, so make one first.", .plain) }
    case .enter: return openSelected()
    case .character("H"), .shiftLeft: return move(to: columns.column - 1)
    case .character("L"), .shiftRight: return move(to: columns.column + 1)
    case .character(let key) where ("1"..."5").contains(key): return move(to: (key.wholeNumberValue ?? 0) - 1)
    case .mouse(let action, let column, let row):
      return handleMouse(action, x: column, y: row - ScreenLayout.headerRows)
    default: columns.navigate(event)
    }
    return nil
  }

  mutating func handleDetail(_ event: InputEvent) -> Effect? {
    guard let sheet = data.sheet else { return nil }
    let task = sheet.task
    switch event {
    case .character("e"):
      form = .editing(
        task, projects: data.projects.all.filter { !$0.isArchived || $0.key == task.project },
        calendar: data.calendar)
    case .character("c"): form = .comment(on: task)
    case .character("o"): return .openEditor(task.uuid)
    case .character("x"):
      return .request(.edit(task.uuid, task.status == .abandoned ? .restore : TaskEdit(status: .abandoned)))
    case .character("u"): return .request(.undo)
    case .character("h"):
      showsHistory = !showsHistory
      cursor = 0
      return showsHistory ? .openHistory : nil
    case .character(let key) where Self.triageKeys.contains(key): return triage(by: key)
    default: scroll(by: event, limit: detailLines.count - bodyHeight)
    }
    if page == .board, let row = olderRow {
      page = .older
      olderRow = nil
      cursor = max(0, min(row, olderTasks.count - 1))
    }
    return nil
  }

  mutating func handleOlder(_ event: InputEvent) -> Effect? {
    if event == .character("/") { isSearching = true }
    return choose(by: event, among: olderTasks.count)
      ? olderTasks.dropFirst(cursor).first.map(Effect.open) : nil
  }

  private mutating func openOlder() {
    sortOlderTasks()
    page = .older
  }

  /// The rows are the active projects, then Clear.
  mutating func handleFilter(_ event: InputEvent) -> Effect? {
    let projects = data.projects.active
    let isChoice = choose(by: event, among: projects.count + 1) || event == .character(" ")
    if event == .character("c") || (isChoice && cursor >= projects.count) {
      chosenProjects = []
    } else if isChoice {
      chosenProjects.formSymmetricDifference([projects[cursor].key])
    }
    return nil
  }

  /// The rows are all projects, then New project, then the sync switch.
  mutating func handleSettings(_ event: InputEvent) -> Effect? {
    let projects = data.projects.all
    let isChoice = choose(by: event, among: projects.count + 2)
    let project = cursor < projects.count ? projects[cursor] : nil
    if event == .character("x"), let project {
      var edit = ProjectEdit()
      edit.isArchived = !project.isArchived
      return .request(.project(project.uuid, edit))
    }
    if isChoice, cursor > projects.count {
      return .request(.setSync(SyncMode.allCases.element(after: data.syncMode)))
    }
    if isChoice || event == .character("n") {
      form = .project(isChoice ? project : nil, among: data.projects)
    }
    return nil
  }

  /// Moves the cursor of any page but the board, or leaves the page.
  mutating func scroll(by event: InputEvent, limit: Int) {
    switch event {
    case .escape, .character("q"): page = .board
    default: cursor = max(0, min(limit, cursor + event.verticalStep(page: bodyHeight)))
    }
  }

  /// Returns whether the row at the cursor was chosen, by Enter or a click.
  private mutating func choose(by event: InputEvent, among count: Int) -> Bool {
    if case .mouse(.press, _, let row) = event,
      case let index = row - Self.bodyTop + firstRow(showing: cursor), (0..<count).contains(index)
    {
      cursor = index
      return true
    }
    scroll(by: event, limit: count - 1)
    return event == .enter
  }

  private func openSelected() -> Effect? { columns.selected.map(Effect.open) }

  private mutating func handleMouse(_ action: InputEvent.Mouse, x: Int, y: Int) -> Effect? {
    // The preview and the header are no part of any column.
    guard columns.drag != nil || (x < layout.columns.columns && (0..<layout.columns.rows).contains(y)) else {
      return nil
    }
    let column = columns.column(atX: x, y: y)
    switch action {
    case .wheelUp, .wheelDown: columns.select(column: column, steps: action == .wheelUp ? -1 : 1)
    case .drag: columns.drag?.aim(at: column)
    case .press
    where column == Column.finished.rawValue && y == Columns.top + columns.height && !columns.older.isEmpty:
      openOlder()
    case .press:
      let previous = columns.selected?.uuid
      let card = columns.card(in: column, atY: y)
      columns.select(column: column, card: card)
      columns.drag =
        card == nil ? nil : Columns.Drag(target: column, isSecondClick: previous == columns.selected?.uuid)
    case .release:
      guard let drag = columns.drag else { return nil }
      columns.drag = nil
      // A card that is not among the chosen ones is dragged alone.
      if column != columns.column, let task = columns.selected, !columns.chosen.contains(task.uuid) {
        columns.chosen = []
      }
      return column != columns.column ? move(to: column) : drag.isSecondClick ? openSelected() : nil
    }
    return nil
  }
}

extension InputEvent {
  func verticalStep(page: Int) -> Int {
    switch self {
    case .up, .character("k"), .mouse(.wheelUp, _, _): -1
    case .down, .character("j"), .mouse(.wheelDown, _, _): 1
    case .pageUp: -page
    case .pageDown: page
    case .home, .character("g"): -1 << 40
    case .end, .character("G"): 1 << 40
    default: 0
    }
  }
}

extension Array where Element: Equatable {
  /// The first follows the last, and anything that is not in it.
  fileprivate func element(after current: Element) -> Element {
    self[((firstIndex(of: current) ?? -1) + 1) % count]
  }
}
