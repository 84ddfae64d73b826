import TransitBase
import TransitMarkdown
import TransitModel
import TransitViews

/// The parts of a task's card as HTML, for the written page and for the MCP Apps views.
package struct TaskMarkup {
  private let zone: TimeZone
  private let today: Day
  private let dependencies: Dependencies

  package init(now: Timestamp, zone: TimeZone, dependencies: Dependencies) {
    self.zone = zone
    self.dependencies = dependencies
    today = zone.day(of: now)
  }

  /// - Parameter showsStatus: For a card that is in no column, which would say it.
  package func badges(of task: TaskSummary, showsStatus: Bool) -> HTML {
    let content = CardContent(task, today: today, dependencies: dependencies)
    let status = showsStatus || content.awaitsPickUp ? task.status.rawValue : nil
    let badges: [(kind: String, text: String?)] =
      [
        (task.type.rawValue, task.type.rawValue), (Self.state(of: task), status),
        ("claim", content.claimNote),
      ]
      + content.badges.map { ("tone-" + $0.tone.rawValue, $0.inFull) }
    let spans: [HTML] = badges.compactMap { kind, text in
      text.map { #"<span class="badge \#(text: kind)">\#(text: $0)</span>"# }
    }
    return "\(spans)"
  }

  package func comments(of task: Task) -> HTML {
    let comments: [HTML] = task.comments.map { comment in
      let byline = comment.created.map {
        "\(comment.author)\(comment.agentMark) · \(zone.dayAndTime(of: $0))"
      }
      return
        #"<div class="comment"><p class="quiet">\#(text: byline ?? "")</p>\#(HTML(markdown: comment.text))</div>"#
    }
    return "\(comments)"
  }

  /// What an opened card adds: the description, the comments, and the facts that its face leaves out.
  package func body(of detail: TaskDetail) -> HTML {
    let facts = Fact.all(
      for: detail.task.summary, in: detail.project, today: today, dependencies: dependencies)
    let notes: [HTML] = facts.compactMap(note).map { #"<p class="quiet">\#(text: $0)</p>"# }
    return "\(HTML(markdown: detail.task.description))\(comments(of: detail.task))\(notes)"
  }

  /// The class that gives a card, or its status, its look.
  static func state(of task: TaskSummary) -> String {
    task.status.isHandoff ? "handoff" : task.status.rawValue
  }

  private func note(for fact: Fact) -> String? {
    switch fact.content {
    case .status(let dated): "\(dated.status.rawValue) since \(zone.dayAndTime(of: dated.changed))"
    case .text, .claim, .type, .project, .time, .day, .task: nil
    }
  }
}
