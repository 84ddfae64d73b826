import TransitModel
import TransitTerminal
import TransitTracker

extension LiveState {
  static let bodyTop = 2

  var bodyWidth: Int { max(12, min(size.columns - 2, 100)) }

  var bodyHeight: Int { max(1, size.rows - Self.bodyTop - 2) }

  /// Exactly the screen's rows.
  var lines: [Line] {
    let main = form == nil && page == .board ? lanes.lines : panel
    // A message takes the lines that it needs, since its remedy comes last.
    let status =
      notice.map {
        Array([Line](text: $0.text.excerpt(600), $0.style, width: max(size.columns, 8)).prefix(6))
      } ?? [statusLine]
    let room = max(0, size.rows - 1 - status.count)
    return ((main + repeatElement("", count: room)).prefix(room) + status + [hintLine]).suffix(size.rows)
      .map { $0.truncated(to: size.columns) }
  }

  func firstRow(showing row: Int) -> Int { max(0, row + 1 - bodyHeight) }

  private var panel: [Line] {
    let (title, body, first) = panelContent
    return [Line(" " + title, .bold), Line(repeating: "─", size.columns, .dim)]
      + Array(body.dropFirst(first).prefix(bodyHeight)).prefixed(by: " ")
  }

  private var panelContent: (title: String, body: [Line], firstRow: Int) {
    if let form {
      let (lines, focusRow) = form.lines(width: bodyWidth)
      return (form.title, lines, firstRow(showing: focusRow))
    }
    switch page {
    case .detail, .board: return ("Task", data.sheet?.lines(width: bodyWidth) ?? [], cursor)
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
    if isSearching || !search.text.isEmpty {
      parts += search.lines(width: max(10, size.columns - 2), height: 1, hasFocus: isSearching).prefixed(
        by: "/")
    }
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
    switch page {
    case .board where isSearching: return [("enter", "keep"), ("esc", "clear")]
    case .board:
      return [
        ("?", "keys"), ("q", "quit"), ("enter", "open"), ("a", "add"), ("H L", "move"), ("/", "search"),
        ("f", "filter"), ("s", "sync"), (",", "settings"),
      ]
    case .detail:
      return [
        ("esc", "back"), ("e", "edit"), ("c", "comment"),
        ("x", data.sheet?.task.status == .abandoned ? "restore" : "abandon"), ("o", "editor"),
      ]
    case .filter: return [("esc", "back"), ("space", "choose"), ("c", "clear")]
    case .settings:
      return [("esc", "back"), ("enter", "change"), ("n", "new project"), ("x", "archive or bring back")]
    case .help: return [("esc", "back")]
    }
  }

  /// As many whole hints as fit, the most needed first.
  private var hintLine: Line {
    hints.reduce(into: Line("")) { line, hint in
      let item = Line(hint.0, Style(.cyan, isBold: true)) + Line(" \(hint.1)  ", .dim)
      if line.cells + item.cells <= size.columns + 2 { line += item }
    }
  }
}
