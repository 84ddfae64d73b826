import TransitBase
import TransitFormat
import TransitModel

/// All that was learnt of one issue, and is needed to merge it into its task.
struct FetchedIssue {
  let issue: Issue
  /// Nil where they were not read.
  var comments: [IssueComment]?
  var trustedAccounts: Set<String> = []
  /// The description that both sides started from, where both have changed it.
  var formerDescription: String?
}

/// The three-way merge of an issue into its task. Where both changed a field, the issue's value stays.
///
/// What only the task has changed is left for `Outgoing` to find.
struct IssueMerge {
  /// How one field of the task stands to the issue's.
  private enum Comparison {
    case equal
    /// The issue still has the value of this agreement.
    case issueUnchanged(Agreement)
    case onlyIssueChanged
    /// Both changed the description, in different lines, and this text has both changes.
    case combined(String)
    case conflict
  }

  private(set) var task: Task
  private(set) var base: Base
  /// What gave way, each in a few words. The task gets a note with the whole of each.
  private(set) var losses: [String] = []
  private(set) var deletedCommentCount = 0
  private(set) var commentsFromHost: [TaskComment] = []

  private let fetched: FetchedIssue
  private var lostTexts: [(title: String, text: String)] = []

  init(of fetched: FetchedIssue, into task: Task, base: Base) {
    self.fetched = fetched
    self.task = task
    self.base = base
    self.base.identity = fetched.issue.identity
    for field in SharedField.allCases { merge(field) }
    mergeLabels()
    if let comments = fetched.comments { merge(comments) }
    if !losses.isEmpty { addNote() }
  }

  private var issue: Issue { fetched.issue }

  private mutating func merge(_ field: SharedField) {
    let agreements = base.fields[field, default: []]
    let value = field.value(in: issue, preferring: [field.digest(in: task)] + agreements.map(\.theirs))
    var agreement = Agreement(on: field.digest(of: value))
    switch compare(field, with: value, since: agreements) {
    case .equal: break
    case .issueUnchanged(let standing): agreement = standing
    case .onlyIssueChanged: field.set(value, from: issue, in: &task)
    case .combined(let description): task.description = description
    case .conflict:
      noteLoss(of: field, keeping: value)
      field.set(value, from: issue, in: &task)
    }
    base.fields[field] = [agreement]
  }

  private func compare(_ field: SharedField, with value: String, since agreements: [Agreement]) -> Comparison
  {
    let ours = field.digest(in: task)
    let theirs = field.digest(of: value)
    if ours == theirs { return .equal }
    if let own = agreements.first(where: { $0.ours == ours }) {
      if own.theirs == theirs { return .issueUnchanged(own) }
      // Otherwise the task has a value that the host never took.
      return agreements == [Agreement(on: ours)] ? .onlyIssueChanged : .conflict
    }
    // Git may have merged two of the issue's descriptions into a text that nobody wrote.
    if field == .description, agreements.count > 1 { return .conflict }
    if let standing = agreements.first(where: { $0.theirs == theirs }) { return .issueUnchanged(standing) }
    guard field == .description, let former = fetched.formerDescription,
      agreements == [Agreement(on: Digest(of: former))],
      let combined = TaskFile.mergeDescriptions(base: former, task.description, value)
    else { return .conflict }
    return .combined(combined)
  }

  /// Each label is a field of its own, which cannot conflict.
  private mutating func mergeLabels() {
    let ours = Set(task.labels.map(Digest.init(ofLabel:)))
    let theirs = Set(issue.labels.map(Digest.init(ofLabel:)))
    let added = theirs.subtracting(base.theirLabels)
    let removed = base.theirLabels.subtracting(theirs)
    task.plan[.labels].removeAll { removed.contains(Digest(ofLabel: $0.description)) }
    task.plan.add(
      issue.labels.filter { added.contains(Digest(ofLabel: $0)) }.map(Plan.Value.text), to: .labels)
    for label in ours.union(theirs).union(base.ourLabels).union(base.theirLabels) {
      let isThere = theirs.contains(label)
      if added.contains(label) || removed.contains(label) || ours.contains(label) == isThere {
        base.agree(onLabel: label, isHere: isThere, isThere: isThere)
      }
    }
  }

  private mutating func merge(_ comments: [IssueComment]) {
    let merge = CommentMerge(
      of: comments, into: task.comments, base: base, trustedAccounts: fetched.trustedAccounts)
    task.comments = merge.comments
    base.comments = merge.records
    base.oddCommentCount = comments.count == issue.commentCount ? nil : issue.commentCount
    deletedCommentCount = merge.deletedCount
    commentsFromHost = merge.fromHost
    for text in merge.lostTexts { noteLoss(of: "comment", text: text) }
  }

  private mutating func noteLoss(of field: SharedField, keeping kept: String) {
    let lost = field.value(in: task)
    if field == .description { return noteLoss(of: field.rawValue, text: lost) }
    func spelled(_ value: String) -> String { value.isEmpty ? "(removed)" : value }
    losses.append("\(field.rawValue): kept '\(spelled(kept))', not '\(spelled(lost))'")
  }

  private mutating func noteLoss(of title: String, text: String) {
    losses.append("\(title): kept the issue's")
    lostTexts.append((title, text.isEmpty ? "(removed)" : text))
  }

  private mutating func addNote() {
    let list = ([TaskFile.mergeNoteTitle] + losses.map { "- " + $0 }).joined(separator: "\n")
    let texts = lostTexts.map { "The \($0.title) here was:\n\n" + $0.text.closingOpenFence }
    task.comments.append(
      TaskComment(
        author: TaskFile.noteAuthor, created: issue.updated, text: ([list] + texts).joined(separator: "\n\n"))
    )
  }
}
