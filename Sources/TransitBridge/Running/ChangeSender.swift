import TransitBase
import TransitModel
import TransitStore

/// Makes the requests for one task's changes, and compares each answer with what was asked.
struct ChangeSender {
  let task: Task
  let link: IssueLink
  private(set) var deliveries: [Delivery] = []

  private let run: Run
  private let fetched: FetchedIssue
  /// As the latest answer had it.
  private var issue: Issue

  init(in run: Run, task: Task, link: IssueLink, fetched: FetchedIssue) {
    self.run = run
    self.task = task
    self.link = link
    self.fetched = fetched
    issue = fetched.issue
  }

  mutating func send(_ changes: [Outgoing.Change]) throws {
    for change in changes {
      let described = change.described(for: issue)
      do {
        if try send(change) { run.report.note(described, for: task.summary, url: link.url) }
      } catch let refusal as Refusal {
        run.fail(
          "\(link.reference) did not accept the \(described.field) of \(task.handle): \(refusal.summary). The next run tries again."
        )
        // What follows might overtake a write that is still on its way.
        if refusal.isFault { return }
      }
    }
  }

  /// Returns whether the issue has changed by it.
  private mutating func send(_ change: Outgoing.Change) throws -> Bool {
    switch change {
    case .field(let field, let value): return try send(field, value)
    case .labels(let added, let removed): return try sendLabels(adding: added, removing: removed)
    case .newComment(let comment, let marker):
      let posted = try run.editor.addComment(Marker.commentBody(comment.text, marking: marker), to: issue)
      note(comment, as: posted)
      if !run.log.state.accounts.contains(posted.account) {
        try run.log.update("Record an account") { $0.accounts.insert(posted.account) }
      }
      return true
    case .editedComment(let comment, let record): return try send(comment, replacing: record)
    }
  }

  private mutating func send(_ field: SharedField, _ value: String) throws -> Bool {
    let ours = field.digest(of: value)
    let known = link.agreed.fields[field, default: []].map(\.theirs)
    let old = field.value(in: fetched.issue, preferring: known)
    // An earlier answer shows that someone has just changed it. The next run merges that.
    guard field.value(in: issue, preferring: known) == old else { return false }
    let reason = try write(toleratingRejection: field.mayBeDropped) { [issue] in
      try $0.set(field, from: old, to: value, in: issue)
    }
    let kept = field.value(in: issue, preferring: [ours, field.digest(of: old)])
    // Where the task's assignee has gone and another remains, that one is news for the task.
    let isTaken = field.digest(of: kept) == ours || (field == .assignee && value.isEmpty && kept != old)
    deliveries.append(.field(field, Agreement(ours: ours, theirs: isTaken ? ours : field.digest(of: kept))))
    if !isTaken {
      let instead = kept.isEmpty ? "none" : kept.quoted
      warnOfDropped("the \(field.rawValue) \(value.quoted), and has \(instead)", reason: reason)
    }
    return isTaken || kept != old
  }

  private mutating func sendLabels(adding added: [String], removing removed: Set<Digest>) throws -> Bool {
    let before = issue.labels
    let present = Set(before.map(Digest.init(ofLabel:)))
    let wanted =
      before.filter { !removed.contains(Digest(ofLabel: $0)) }
      + added.filter { !present.contains(Digest(ofLabel: $0)) }
    let reason =
      try wanted == before
      ? nil : write(toleratingRejection: true) { [issue] in try $0.setLabels(wanted, of: issue) }
    let result = Set(issue.labels.map(Digest.init(ofLabel:)))
    deliveries += added.map(Digest.init(ofLabel:)).map {
      .label($0, isHere: true, isThere: result.contains($0))
    }
    deliveries += removed.map { .label($0, isHere: false, isThere: result.contains($0)) }
    for name in added where !result.contains(Digest(ofLabel: name)) {
      warnOfDropped("the label \(name.quoted)", reason: reason)
    }
    for name in issue.labels where removed.contains(Digest(ofLabel: name)) {
      warnOfDropped("the removal of the label \(name.quoted)", reason: reason)
    }
    return result != present
  }

  /// Only a comment that a bridge posted is ours to change.
  private mutating func send(_ comment: TaskComment, replacing record: CommentRecord) throws -> Bool {
    guard let theirs = fetched.comments?.first(where: { $0.id == record.id }) else { return false }
    guard let marker = theirs.marker, marker.byline == record.byline else {
      note(comment, as: theirs)
      run.workspace.warn(
        "The edit of a comment by \(theirs.account.quoted) stays in \(task.handle), since it was written on the host."
      )
      return false
    }
    // The marker stays as it was, for a clone that still has the first version.
    note(
      comment,
      as: try run.editor.replaceComment(theirs.id, with: Marker.commentBody(comment.text, marking: marker)))
    return true
  }

  private mutating func note(_ comment: TaskComment, as theirs: IssueComment) {
    let text = Agreement(ours: Digest(of: comment.text), theirs: Digest(of: theirs.text))
    deliveries.append(.comment(CommentRecord(id: theirs.id, comment: comment, text: text)))
  }

  /// Makes a change that a host may drop in silence or refuse for good. Returns the reason for such a refusal.
  private mutating func write(toleratingRejection isDroppable: Bool, _ change: (IssueEditor) throws -> Issue)
    throws
    -> String?
  {
    do {
      issue = try change(run.editor)
      return nil
    } catch let refusal as Refusal where isDroppable && refusal.status == 422 {
      return refusal.summary
    }
  }

  private func warnOfDropped(_ what: String, reason: String?) {
    run.workspace.warn(
      "\(link.reference) did not accept \(what)\(reason.map { " (\($0))" } ?? ""). \(task.handle) stays as it is. To try again: \(.publish(task: task.handle))"
    )
  }
}
