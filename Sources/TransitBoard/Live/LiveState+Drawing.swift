import TransitBase
import TransitModel
import TransitStore
import TransitTerminal

extension LiveState {
  static let bodyTop = 2

  var bodyWidth: Int { max(12, min(size.columns - 2, 100)) }

  var bodyHeight: Int { max(1, size.rows - Self.bodyTop - 1 - (noticeLines?.count ?? 1)) }

  /// A message takes the lines that it needs, since its remedy comes last.
  private var noticeLines: [Line]? {
    notice.map { Array([Line](text: $0.text.excerpt(600), $0.style, width: max(size.columns, 8)).prefix(6)) }
  }

  /// Exactly the screen's rows.
  var lines: [Line] {
    let main = form == nil && page == .board ? boardLines : panel
    let choices = picker?.lines(width: size.columns, height: size.rows - 4) ?? []
    let status = choices + (noticeLines ?? [statusLine])
    let room = max(0, size.rows - 1 - status.count)
    return ((main + repeatElement("", count: room)).prefix(room) + status + [hintLine]).suffix(size.rows)
      .map { $0.truncated(to: size.columns) }
  }

  func firstRow(showing row: Int) -> Int { max(0, row + 1 - bodyHeight) }

  private var panel: [Line] {
    let (title, body, first) = panelContent
    return [
      Line(" " + title, .bold) + Line(body.count > first + bodyHeight ? "  ↓ more below" : "", .dim),
      Line(repeating: "─", size.columns, .dim),
    ]
      + Array(body.dropFirst(first).prefix(bodyHeight)).prefixed(by: " ")
  }

  private var panelContent: (title: String, body: [Line], firstRow: Int) {
    if let form {
      let (lines, focusRow) = form.lines(width: bodyWidth)
      return (form.title, lines, firstRow(showing: focusRow))
    }
    switch page {
    case .detail, .board: return ("Task", detailLines, cursor)
    case .older: return ("Older finished tasks (\(olderTasks.count))", olderRows, 0)
    case .help: return ("Keys", Table.lines(Self.help.map { [Line($0, .bold), Line($1)] }), cursor)
    case .filter:
      let rows = data.projects.active.map {
        Line(chosenProjects.contains($0.key) ? "[x] " : "[ ] ") + $0.swatch + " \($0.name)"
      }
      return (
        "Filter by project (\(chosenProjects.count) chosen)", marked(rows + ["Clear"]),
        firstRow(showing: cursor)
      )
    case .settings:
      return ("Settings · Transit \(Product.version)", marked(settingsRows), firstRow(showing: cursor))
    }
  }

  /// The history lies beside the task where there is room, and otherwise in its place.
  var detailLines: [Line] {
    guard let sheet = data.sheet else { return [] }
    guard showsHistory else { return sheet.lines(width: bodyWidth) }
    func history(width: Int) -> [Line] {
      data.history?.lines(width: width) ?? [Line("Reading history…", .dim)]
    }
    guard size.columns >= 140 else {
      return [sheet.task.handleLabel + "  \(sheet.task.name)", ""] + history(width: size.columns - 2)
    }
    let left = min(size.columns * 2 / 5, 100)
    let panes = [sheet.lines(width: left), history(width: size.columns - left - 5)]
    return (0..<max(panes[0].count, panes[1].count)).map { row in
      let cells = panes.map { $0.dropFirst(row).first ?? "" }
      return cells[0].truncated(to: left).padded(to: left) + Line(" │ ", .dim) + cells[1]
    }
  }

  /// Only the rows in view, and the next, which shows that there are more.
  private var olderRows: [Line] {
    let rows: [[Line]] = olderTasks.indices.dropFirst(firstRow(showing: cursor)).prefix(bodyHeight + 1).map {
      index in
      let task = olderTasks[index]
      return [
        Line(index == cursor ? "▶ " : "  ", .bold) + task.handleLabel,
        Line(task.completed.map { data.zone.day(of: $0).description } ?? "", .dim),
        task.status.label, data.projects[task.project].label.truncated(to: 16),
        Line(task.name, task.nameStyle),
      ]
    }
    return rows.isEmpty
      ? [
        Line(
          columns.isFiltered
            ? "No match." : "Tasks come here \(Board.recentHours) hours after they are finished.", .dim)
      ]
      : Table.lines(rows)
  }

  private var settingsRows: [Line] {
    let counts = data.tasks.activeCounts
    let projects = data.projects.all.map { project in
      [
        project.swatch + " \(project.name)",
        Line("\(counts[project.key] ?? 0) active" + (project.isArchived ? ", archived" : ""), .dim),
      ]
    }
    let modes = SyncMode.allCases.map {
      $0 == data.syncMode ? Line("[\($0.rawValue)]", .bold) : Line(" \($0.rawValue) ", .dim)
    }
    return Table.lines(projects) + ["+ New project", "Sync: " + modes.joined(by: "")]
  }

  private func marked(_ rows: [Line]) -> [Line] {
    rows.enumerated().map { Line($0 == cursor ? "▶ " : "  ", .bold) + $1 }
  }

  private var statusLine: Line {

    var parts: [Line] = []
    if isSearching || !query.text.isEmpty {
      parts += query.field.lines(width: max(10, size.columns - 2), height: 1, hasFocus: isSearching).prefixed(
        by: "/")
    }
    if let refusal = query.refusal { parts.append(Line(refusal.message.boardText, Style(.yellow))) }
    if !chosenProjects.isEmpty {
      parts.append(Line("filter: " + chosenProjects.count.counting("project"), .bold))
    }
    parts.append(Line(data.syncState, .dim))
    if let problem = data.problems.first {
      parts.append(Line("! \(data.problems.count.counting("broken file")): \(problem)", Style(.red)))
    }
    return parts.joined(by: Line(" · ", .dim))
  }

  private var hints: [(String, String)] {
    if let form { return form.hints }
    if let picker { return picker.hints }
    if isSearching {
      return [("enter", "keep"), ("esc", "clear"), ("e.g.", "label:ui -is:blocked due:..+7d assignee:me")]
    }
    switch page {
    case .board:
      return [
        ("?", "keys"), ("q", "quit"), ("enter", "open"), ("a", "add"), ("H L", "move"), ("u", "undo"),
        ("/", "query"), ("p", "priority"), ("t", "label"), ("d", "due"), ("w", "who"), ("z", "snooze"),
        ("space", "choose"),
        ("v", "views"), ("P", "preview"), ("f", "filter"), ("s", "sync"), (",", "settings"),
      ]
    case .detail:
      return [
        ("esc", "back"), ("e", "edit"), ("c", "comment"),
        ("x", data.sheet?.task.status == .abandoned ? "restore" : "abandon"), ("h", "history"),
        ("o", "editor"), ("u", "undo"), ("b", "tick"),
      ]
    case .filter: return [("esc", "back"), ("space", "choose"), ("c", "clear")]
    case .settings:
      return [("esc", "back"), ("enter", "change"), ("n", "new project"), ("x", "archive or unarchive")]
    case .older: return [("esc", "back"), ("enter", "open"), ("/", "query")]
    case .help: return [("esc", "back")]
    }
  }

  /// As many whole hints as fit, the most needed first.
  private var hintLine: Line {
    hints.reduce(into: Line("")) { line, hint in
      let item =
        Line(line.cells == 0 ? "" : "  ") + Line(hint.0, Style(.cyan, isBold: true))
        + Line(" " + hint.1, .dim)
      if line.cells + item.cells <= size.columns { line += item }
    }
  }
}
