import TransitBase
import TransitModel
import TransitStore

/// Merges issues into their tasks, and saves many of them in one commit.
final class Inbox {
  let ownership: Ownership
  /// When each issue and comment that was read had last changed.
  private(set) var changeTimes: [Timestamp] = []

  private let run: Run
  private var arrivals: [UUID: (number: Int, task: Task)] = [:]
  private var updates: [UUID: IssueUpdate] = [:]

  init(in run: Run) {
    self.run = run
    ownership = Ownership(in: run)
  }

  /// Takes an issue from a list. Its comments are read only if their number has changed.
  func take(_ issue: Issue) throws {
    changeTimes.append(issue.updated)
    do {
      switch try ownership.owner(of: issue) {
      case .task(let task, let link):
        let base = link.agreed
        let isKnown = [base.comments.count { $0.id != nil }, base.oddCommentCount].contains(
          issue.commentCount)
        try prepare(complete(issue, readingComments: !isKnown), for: task, link: link)
      case .nobody(let uuid): try prepareTask(uuid, for: complete(issue, readingComments: true))
      case .unavailable(let why):
        run.workspace.warn("\(IssueLink.reference(to: issue.number)) was left out. \(why)")
      }
    } catch let refusal as Refusal where refusal.isGone {
      run.workspace.warn("\(IssueLink.reference(to: issue.number)) disappeared while it was being read.")
    }
  }

  /// Reads a task's issue with all its comments, and saves the merge. Nil if the link has ended, or the merge cannot be saved.
  func refresh(_ uuid: UUID) throws -> FetchedIssue? {
    guard let task = run.tasks.all[uuid], let link = run.tasks.links[uuid] else { return nil }
    do {
      let issue = try run.reader.issue(link.number)
      guard ownership.confirms(link, of: uuid, to: issue) else {
        try end(link, of: task, because: "The issue was not made for this task, nor the task for it.")
        return nil
      }
      return try save(complete(issue, readingComments: true), for: task, link: link)
    } catch let refusal as Refusal where refusal.isMissing {
      try end(link, of: task, because: "The issue was deleted, or moved out of sight.")
      return nil
    } catch let refusal as Refusal where refusal.isRedirect {
      try end(link, of: task, because: "The issue was moved to another repository.")
      return nil
    }
  }

  /// Links a task to an issue, or merges that into the link that it has. Nil if that cannot be saved.
  func save(_ fetched: FetchedIssue, for task: Task, link: IssueLink) throws -> FetchedIssue? {
    let isStorable = try prepare(fetched, for: task, link: link)
    try flush()
    return isStorable ? fetched : nil
  }

  func complete(_ issue: Issue, readingComments: Bool) throws -> FetchedIssue {
    guard readingComments else { return FetchedIssue(issue: issue) }
    let comments = try issue.commentCount == 0 ? [] : run.reader.comments(on: issue)
    changeTimes += comments.map(\.updated)
    if comments.contains(where: { $0.marker != nil && !run.log.state.accounts.contains($0.account) }) {
      try run.log.fetch()
    }
    return FetchedIssue(issue: issue, comments: comments, trustedAccounts: run.log.state.accounts)
  }

  func flush() throws {
    let new = arrivals.values.sorted { $0.number < $1.number }.map(\.task)
    let pending = updates
    arrivals = [:]
    updates = [:]
    run.report.received += try run.tasks.add(new)
    var merges: [UUID: IssueMerge] = [:]
    let changes = try run.tasks.revise(pending.keys.sorted()) { task in
      guard let (merged, merge) = pending[task.uuid].map({ $0.applied(to: task, through: run.bridge) }) else {
        return task
      }
      merges[task.uuid] = merge
      return merged
    }
    for change in changes {
      guard let merge = merges[change.after.uuid], let update = pending[change.after.uuid] else { continue }
      report(change, merge, update)
      try settleJournal(for: change.after.uuid)
    }
  }

  private func prepareTask(_ uuid: UUID, for fetched: FetchedIssue) {
    let issue = fetched.issue
    let type = issue.labels.compactMap(TaskType.init(loosely:)).min { $0.position < $1.position }
    let blank = Task(
      uuid: uuid, name: issue.title, type: type ?? .standard, project: run.bridge.project,
      created: issue.created)
    let link = ownership.link(to: issue, base: Base(agreeingWith: blank))
    let update = IssueUpdate(
      fetched: fetched, link: link, isNewLink: true, ownDeliveries: [], othersDeliveries: [])
    let task = update.applied(to: blank, through: run.bridge).task
    if isStorable(task, from: issue) { arrivals[uuid] = (issue.number, task) }
  }

  /// Returns false if the merged task cannot be stored.
  @discardableResult
  private func prepare(_ original: FetchedIssue, for task: Task, link: IssueLink) throws -> Bool {
    var fetched = original
    fetched.formerDescription = try formerDescription(
      of: task, base: link.agreed, issue: fetched.issue)
    var update = IssueUpdate(
      fetched: fetched, link: link, isNewLink: link != run.tasks.links[task.uuid],
      ownDeliveries: run.journal.deliveries(for: task.uuid),
      othersDeliveries: run.log.state.deliveries.filter { $0.issueNumber == fetched.issue.number })
    if update.othersDeliveries.contains(where: { $0.delivery.isOfLabel && link.agreed.hasMissed($0) }) {
      update.earlierVersions = try versions(of: task, agreeingOnLabelsLike: link.agreed)
    }
    let merged = update.applied(to: task, through: run.bridge).task
    guard merged != task else {
      try settleJournal(for: task.uuid)
      return true
    }
    guard isStorable(merged, from: fetched.issue) else { return false }
    updates[task.uuid] = update
    return true
  }

  private func versions(of task: Task, agreeingOnLabelsLike base: Base) throws -> [Task] {
    try run.workspace.snapshot().committedVersions(of: task.uuid).reversed().prefix { version in
      let former = version[linkThrough: run.bridge.name]?.agreed
      return former?.ourLabels == base.ourLabels && former?.lastDelivery == base.lastDelivery
    }
  }

  /// The base has only its digest. Git has the text.
  private func formerDescription(of task: Task, base: Base, issue: Issue) throws -> String? {
    guard let former = base.fields[.description]?.first?.ours,
      Set([former, Digest(of: task.description), Digest(of: issue.body)]).count == 3
    else { return nil }
    return try run.workspace.snapshot().committedVersions(of: task.uuid).map(\.description)
      .last { Digest(of: $0) == former }
  }

  private func isStorable(_ task: Task, from issue: Issue) -> Bool {
    do {
      try run.tasks.requireStorable(task)
      return true
    } catch {
      run.fail(
        "\(IssueLink.reference(to: issue.number)) does not fit in a task's file, and was left out. \(error.cause) Shorten it on the host, and the next sync brings it in."
      )
      return false
    }
  }

  private func settleJournal(for task: UUID) throws {
    if !run.isDryRun, !run.lease.isInDoubt { try run.journal.forget(task) }
  }

  private func report(_ change: TaskChange, _ merge: IssueMerge, _ update: IssueUpdate) {
    let task = change.after
    var shown = task
    if !update.isNewLink { shown.metadata = change.before?.metadata ?? task.metadata }
    if shown != change.before { run.report.received.append(TaskChange(before: change.before, after: shown)) }
    run.report.losses += merge.losses.map { (task.summary, $0) }
    if merge.deletedCommentCount > 0 {
      run.workspace.warn(
        "\(task.handle) keeps \(merge.deletedCommentCount.counting("comment")) that \(update.link.reference) no longer has."
      )
    }
    if update.isNewLink, !merge.base.unequalFields.isEmpty {
      run.workspace.warn(
        "\(task.handle) differs from \(update.link.reference) in its \(merge.base.unequalFields.listed("and")). To send that: \(.publish(task: task.handle))"
      )
    }
  }

  private func end(_ link: IssueLink, of task: Task, because reason: String) throws {
    try run.tasks.changeLink(of: task.uuid) { $0.end = reason }
    try settleJournal(for: task.uuid)
    run.workspace.warn(
      "\(task.handle) is no longer synced with \(link.reference), and stays as it is. \(reason)")
  }
}
