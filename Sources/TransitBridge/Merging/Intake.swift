import TransitBase
import TransitFormat
import TransitModel

/// All that was learnt of one issue, and is needed to merge it into its task.
struct Sighting {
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
struct Intake {
  private(set) var task: Task
  private(set) var base: Base
  /// What gave way, each in a few words. The task gets a note with the whole of each.
  private(set) var losses: [String] = []
  private(set) var deletedCommentCount = 0

  private let sighting: Sighting
  private var lostTexts: [(title: String, text: String)] = []

  init(of sighting: Sighting, into task: Task, base: Base) {
    self.sighting = sighting
    self.task = task
    self.base = base
    self.base.identity = sighting.issue.identity
    for field in SharedField.allCases { merge(field) }
    mergeLabels()
    if let comments = sighting.comments { merge(comments) }
    if !losses.isEmpty { addNote() }
  }

  private var issue: Issue { sighting.issue }

  private mutating func merge(_ field: SharedField) {
    let agreements = base.fields[field, default: []]
    let ours = field.digest(in: task)
    let value = field.value(in: issue, preferring: [ours] + agreements.map(\.theirs))
    let theirs = field.digest(of: value)
    let own = agreements.first { $0.ours == ours }
    base.fields[field] = [Agreement(on: theirs)]
    if ours == theirs { return }

    if let own {
      if own.theirs == theirs {
        base.fields[field] = [own]
        return
      }
    } else if let kept = agreements.first(where: { $0.theirs == theirs }),
      // Git may have merged two of the issue's descriptions into a text that nobody wrote.
      field != .description || agreements.count == 1
    {
      base.fields[field] = [kept]
      return
    } else if field == .description, let former = sighting.formerDescription,
      agreements == [Agreement(on: Digest(of: former))],
      let merged = TaskFile.mergeDescriptions(base: former, task.description, value)
    {
      task.description = merged
      return
    }
    if agreements != [Agreement(on: ours)] { noteLoss(of: field, keeping: value) }
    field.set(value, from: issue, in: &task)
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
    let intake = CommentIntake(
      of: comments, into: task.comments, base: base, trustedAccounts: sighting.trustedAccounts)
    task.comments = intake.comments
    base.comments = intake.records
    base.oddCommentCount = comments.count == issue.commentCount ? nil : issue.commentCount
    deletedCommentCount = intake.deletedCount
    for text in intake.lostTexts { noteLoss(of: "comment", text: text) }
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
