import TransitBase
import TransitFormat
import TransitModel

/// What has changed in a task since its base, and so is to be sent. It needs no network.
struct Outgoing {
  enum Change {
    case field(SharedField, String)
    case labels(added: [String], removed: Set<Digest>)
    case newComment(TaskComment, Marker.Comment)
    case editedComment(TaskComment, CommentRecord)
  }

  /// In the order to send them. The state is last, so that a closing comment comes before the close.
  private(set) var changes: [Change] = []
  /// Why something cannot be sent as it is, and what would mend that.
  private(set) var obstacles: [String] = []

  private let parameters: HostParameters

  init(of task: Task, base: Base, parameters: HostParameters) {
    self.parameters = parameters
    for field in SharedField.allCases where field != .state { add(field, of: task, base: base) }
    addLabels(of: task, base: base)
    addComments(of: task, base: base)
    add(.state, of: task, base: base)
  }

  private mutating func add(_ field: SharedField, of task: Task, base: Base) {
    guard !base.fields[field, default: []].contains(where: { $0.ours == field.digest(in: task) }) else {
      return
    }
    let value = field.value(in: task)
    switch field {
    case .name:
      guard fits(value, called: "name", limit: parameters.longestTitle) else { return }
    case .description:
      guard
        fits(
          Marker.issueBody(value, marking: [task.uuid]), called: "description", limit: parameters.longestText)
      else { return }
      guard !value.contains(TaskFile.overlapTitle) else {
        return obstacles.append("Its description holds two versions from a merge. Keep one.")
      }
      guard !TaskFile.hasByline(in: value) else {
        return obstacles.append(
          "Its description holds comments, which may be private. Put '## Comments' back above them.")
      }
    case .assignee, .milestone, .state: break
    }
    changes.append(.field(field, value))
  }

  private mutating func addLabels(of task: Task, base: Base) {
    let added = task.labels.filter { !base.ourLabels.contains(Digest(ofLabel: $0)) }
    let removed = base.ourLabels.subtracting(task.labels.map(Digest.init(ofLabel:)))
    if !added.isEmpty || !removed.isEmpty { changes.append(.labels(added: added, removed: removed)) }
  }

  private mutating func addComments(of task: Task, base: Base) {
    let pairing = CommentPairing(of: task.comments, with: base)
    for pair in pairing.pairs {
      guard let comment = pair.index.map({ task.comments[$0] }),
        Digest(of: comment.text) != pair.record.text.ours,
        fits(comment)
      else { continue }
      changes.append(.editedComment(comment, pair.record))
    }
    for comment in pairing.newIndices.map({ task.comments[$0] }) {
      guard let marker = Marker.Comment(comment), fits(comment) else { continue }
      changes.append(.newComment(comment, marker))
    }
  }

  private mutating func fits(_ comment: TaskComment) -> Bool {
    let body = Marker.Comment(comment).map { Marker.commentBody(comment.text, marking: $0) } ?? comment.text
    return fits(body, called: "comment \(comment.text.excerpt(30).quoted)", limit: parameters.longestText)
  }

  /// A text is never cut, since the cut one would come back as an edit.
  private mutating func fits(_ text: String, called noun: String, limit: Int) -> Bool {
    if text.unicodeScalars.count <= limit { return true }
    obstacles.append("Its \(noun) is over the host's limit of \(limit) characters. Shorten it.")
    return false
  }
}

extension Outgoing.Change {
  /// What the two sides would agree on if it were sent and its answer lost. A comment then has no ID yet.
  var expectedDeliveries: [Delivery] {
    switch self {
    case .field(let field, let value):
      // On the way from one reason for closing to another, an issue may be open.
      let steps = field == .state ? [IssueState.open.rawValue, value].uniqued() : [value]
      return steps.map { .field(field, Agreement(on: field.digest(of: $0))) }
    case .labels(let added, let removed):
      return added.map { .label(Digest(ofLabel: $0), isHere: true, isThere: true) }
        + removed.map { .label($0, isHere: false, isThere: false) }
    case .newComment(let comment, let marker):
      return [.comment(CommentRecord(id: nil, comment: comment, text: Agreement(on: marker.text)))]
    case .editedComment: return []
    }
  }

  /// - Parameter issue: Has the names of the labels that go.
  func described(for issue: Issue) -> BridgeReport.Change {
    switch self {
    case .field(let field, let value): return BridgeReport.Change(field: field.rawValue, text: value)
    case .labels(let added, let removed):
      let dropped = issue.labels.filter { removed.contains(Digest(ofLabel: $0)) }
      return BridgeReport.Change(
        field: "labels", text: (added.map { "+" + $0 } + dropped.map { "-" + $0 }).joined(separator: ", "))
    case .newComment(let comment, _): return BridgeReport.Change(field: "comment", text: comment.text)
    case .editedComment(let comment, _):
      return BridgeReport.Change(field: "edited comment", text: comment.text)
    }
  }
}
