import TransitBase
import TransitMarkdown
import TransitModel
import TransitViews

/// The parts of a task's card as HTML.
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

  package func comments(of task: Task, setBy markdown: HTMLMarkdown = HTMLMarkdown()) -> HTML {
    let comments: [HTML] = task.comments.map { comment in
      let byline = comment.created.map {
        "\(comment.author)\(comment.agentMark) · \(zone.dayAndTime(of: $0))"
      }
      return
        #"<div class="comment"><p class="quiet">\#(text: byline ?? "")</p>\#(markdown.html(of: comment.text))</div>"#
    }
    return "\(comments)"
  }

  /// What an opened card adds: the description, the comments, and the rows of its detail.
  package func body(
    of detail: TaskDetail, backlinks: Backlinks = Backlinks(), setBy markdown: HTMLMarkdown = HTMLMarkdown()
  ) -> HTML {
    let facts = Fact.all(
      for: detail.task.summary, in: detail.project, today: today, dependencies: dependencies,
      backlinks: backlinks)
    let rows: [HTML] = facts.map { "<dt>\(text: $0.title)</dt><dd>\(text: text(of: $0.content))</dd>" }
    let description = markdown.html(of: detail.task.description)
    return #"\#(description)\#(comments(of: detail.task, setBy: markdown))<dl class="quiet">\#(rows)</dl>"#
  }

  /// The class that gives a card, or its status, its look.
  static func state(of task: TaskSummary) -> String {
    task.status.isHandoff ? "handoff" : task.status.rawValue
  }

  private func text(of content: Fact.Content) -> String {
    switch content {
    case .text(let text, _): text
    case .status(let dated): "\(dated.status.rawValue) since \(zone.dayAndTime(of: dated.changed))"
    case .claim(let claim): claim.summary + claim.term(wordingTime: zone.dayAndTime)
    case .type(let type): type.rawValue
    case .project(let project): project.name
    case .time(let time): zone.dayAndTime(of: time)
    case .day(let day, _): day.description
    case .task(let blocker, nil): "\(blocker.handle) is not here"
    case .task(_, let other?): "\(other.handle) \(other.status.rawValue): \(other.name.excerpt(60))"
    }
  }
}
