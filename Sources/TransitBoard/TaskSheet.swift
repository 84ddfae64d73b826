import TransitBase
import TransitModel
import TransitService
import TransitStore
import TransitTerminal
import TransitViews

/// One task in full, for `show` and for the live board.
package struct TaskSheet {
  let task: Task
  private let project: Project
  private let path: String
  private let times: TimeLabels
  private var dependencies = Dependencies([])
  private var backlinks = Backlinks()

  package init(_ task: Task, project: Project, path: String, times: TimeLabels) {
    self.task = task
    self.project = project
    self.path = path
    self.times = times
  }

  /// - Parameter width: Nil in a pipe, where the text stays as it was written.
  package func lines(width: Int?) -> [Line] {
    var lines = title(width: width) + [""] + Table.fields(facts)
    let metadata = task.metadata.shownEntries
    if !metadata.isEmpty {
      let room = width.map { max(10, $0 - 2 - (metadata.map(\.key.cells).max() ?? 0)) }
      lines += [""] + Table.fields(metadata.map { ($0.key, [Line](text: $0.value, width: room)) })
    }
    return [lines, text(width: width)].spaced
  }

  /// For a pane that is short of rows: what a card shows on one line, and then the text.
  func briefLines(width: Int) -> [Line] {
    let badges = CardContent(task.summary, today: times.today, dependencies: dependencies).badges.map(\.label)
    let facts =
      ([task.status.label, task.type.label, project.label] + [task.claim?.label].compactMap { $0 } + badges)
    let rows = facts.dropFirst().reduce(into: [facts[0]]) { rows, fact in
      if rows[rows.count - 1].cells + 3 + fact.cells > width {
        rows.append(fact)
      } else {
        rows[rows.count - 1] += Line(" · ", .dim) + fact
      }
    }
    let subtasks = backlinks.subtasks.map { label(for: .task(TaskLink($0), $0)) }
    return [title(width: width) + rows, subtasks, text(width: width)].spaced
  }

  private func title(width: Int?) -> [Line] {
    let number = task.handleLabel + "  "
    let name = [Line](text: task.name, .bold, width: width.map { max(10, $0 - number.cells) })
    return name.enumerated().map { ($0 == 0 ? number : Line(repeating: " ", number.cells)) + $1 }
  }

  /// The description and the comments.
  private func text(width: Int?) -> [Line] {
    let description = width == nil ? task.description : Checklist(in: task.description).numberedDescription
    let heading = task.comments.isEmpty ? [] : [Line(task.comments.count.counting("comment"), .bold)]
    return
      ([description.isEmpty ? [] : prose(description, width: width), heading]
      + task.comments.map { comment($0, width: width) }).spaced
  }

  private func prose(_ text: String, width: Int?) -> [Line] {
    // Long lines are hard to read, however wide the terminal.
    width.map { [Line](markdown: text, width: min($0, 100)) } ?? [Line](text: text, width: nil)
  }

  private var facts: [(String, [Line])] {
    let facts = Fact.all(
      for: task.summary, in: project, today: times.today, dependencies: dependencies, backlinks: backlinks)
    return facts.map { ($0.title, [label(for: $0.content)]) } + [("File", [Line(path)])]
  }

  private func label(for content: Fact.Content) -> Line {
    switch content {
    case .text(let text, let tone): Line(text, tone.style)
    case .status(let dated): dated.status.label + Line(" since " + times.timeAndAge(dated.changed), .dim)
    case .claim(let claim):
      Line(claim.summary, claim.style) + Line(claim.term(wordingTime: times.time), .dim)
    case .type(let type): type.label
    case .project(let project): project.label + Line(project.isArchived ? " (archived)" : "", .dim)
    case .time(let time): Line(times.timeAndAge(time))
    case .day(let day, nil): Line(day.description)
    case .day(let day, let deadline?): Line(day.description) + " (" + deadline.label + ")"
    case .task(let blocker, nil): Line(blocker.handle, .bold) + Line(" is not here", .dim)
    case .task(_, let other?):
      other.handleLabel + " " + other.status.label + Line("  " + other.name.excerpt(60), .dim)
    }
  }

  private func comment(_ comment: TaskComment, width: Int?) -> [Line] {
    let text = prose(comment.text, width: width.map { $0 - 2 }).prefixed(by: Line("│ ", .dim))
    guard let time = comment.created else { return text }
    return [
      Line(comment.author, .bold)
        + Line(comment.agentMark + " · " + times.timeAndAge(time), .dim)
    ] + text
  }
}

extension TaskSheet {
  package init(_ shown: ShownTask, in environment: Environment) {
    let detail = shown.detail
    self.init(
      detail.task, project: detail.project, path: shown.shownPath, times: environment.times)
    dependencies = shown.dependencies
    backlinks = shown.backlinks
  }
}
