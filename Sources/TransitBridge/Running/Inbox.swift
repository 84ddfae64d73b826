import TransitBase
import TransitModel
import TransitStore

/// Merges issues into their tasks, and saves many of them in one commit.
final class Inbox {
  /// One issue, ready to be merged into its task as that is when it is saved.
  private struct Update {
    let sighting: Sighting
    /// For a task that has none through this bridge yet.
    let link: IssueLink
    let isNewLink: Bool
    /// What a run that was cut short has sent.
    let ownDeliveries: [Delivery]
    let othersDeliveries: [SharedState.PastDelivery]
  }

  let ownership: Ownership
  /// When each issue and comment that was read had last changed.
  private(set) var changeTimes: [Timestamp] = []

  private let run: Run
  private var arrivals: [UUID: (number: Int, task: Task)] = [:]
  private var updates: [UUID: Update] = [:]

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
        let base = Base(words: link.base)
        let isKnown = [base.comments.count { $0.id != nil }, base.oddCommentCount].contains(
          issue.commentCount)
        try prepare(sighting(of: issue, readingComments: !isKnown), for: task, link: link)
      case .nobody(let uuid): try prepareTask(uuid, for: sighting(of: issue, readingComments: true))
      case .unavailable(let why):
        run.workspace.warn("\(IssueLink.reference(to: issue.number)) was left out. \(why)")
      }
    } catch let refusal as Refusal where refusal.isMissing || refusal.isRedirect {
      run.workspace.warn("\(IssueLink.reference(to: issue.number)) went away while it was being read.")
    }
  }

  /// Reads a task's issue with all its comments, and saves the merge. Nil if the link has ended, or the merge cannot be saved.
  func refresh(_ uuid: UUID) throws -> Sighting? {
    guard let task = run.tasks.all[uuid], let link = run.tasks.links[uuid] else { return nil }
    do {
      let issue = try run.reader.issue(link.number)
      guard ownership.confirms(link, of: uuid, to: issue) else {
        return try end(link, of: task, because: "The issue was not made for this task, nor the task for it.")
      }
      return try save(sighting(of: issue, readingComments: true), for: task, link: link)
    } catch let refusal as Refusal where refusal.isMissing {
      return try end(link, of: task, because: "The issue was deleted, or moved out of sight.")
    } catch let refusal as Refusal where refusal.isRedirect {
      return try end(link, of: task, because: "The issue was moved to another repository.")
    }
  }

  /// Links a task to an issue, or merges that into the link that it has. Nil if that cannot be saved.
  func save(_ sighting: Sighting, for task: Task, link: IssueLink) throws -> Sighting? {
    let isStorable = try prepare(sighting, for: task, link: link)
    try flush()
    return isStorable ? sighting : nil
  }

  func sighting(of issue: Issue, readingComments: Bool) throws -> Sighting {
    guard readingComments else { return Sighting(issue: issue) }
    let comments = try issue.commentCount == 0 ? [] : run.reader.comments(on: issue)
    changeTimes += comments.map(\.updated)
    if comments.contains(where: { $0.marker != nil && !run.log.state.accounts.contains($0.account) }) {
      try run.log.fetch()
    }
    return Sighting(issue: issue, comments: comments, trustedAccounts: run.log.state.accounts)
  }

  func flush() throws {
    let new = arrivals.values.sorted { $0.number < $1.number }.map(\.task)
    let pending = updates
    arrivals = [:]
    updates = [:]
    run.report.received += try run.tasks.add(new)
    var intakes: [UUID: Intake] = [:]
    let changes = try run.tasks.revise(pending.keys.sorted()) { task in
      guard let (merged, intake) = pending[task.uuid].map({ apply($0, to: task) }) else { return task }
      intakes[task.uuid] = intake
      return merged
    }
    for change in changes {
      guard let intake = intakes[change.after.uuid], let update = pending[change.after.uuid] else { continue }
      report(change, intake, update)
      try settleJournal(for: change.after.uuid)
    }
  }

  private func prepareTask(_ uuid: UUID, for sighting: Sighting) {
    let issue = sighting.issue
    let type = issue.labels.compactMap(TaskType.init(loosely:)).min { $0.position < $1.position }
    let blank = Task(
      uuid: uuid, name: issue.title, type: type ?? .standard, project: run.bridge.project,
      created: issue.created)
    let link = ownership.link(to: issue, base: Base(agreeingWith: blank))
    let update = Update(
      sighting: sighting, link: link, isNewLink: true, ownDeliveries: [], othersDeliveries: [])
    let task = apply(update, to: blank).task
    if isStorable(task, from: issue) { arrivals[uuid] = (issue.number, task) }
  }

  /// Returns false if the merged task cannot be stored.
  @discardableResult
  private func prepare(_ original: Sighting, for task: Task, link: IssueLink) throws -> Bool {
    var sighting = original
    sighting.formerDescription = try formerDescription(
      of: task, base: Base(words: link.base), issue: sighting.issue)
    let update = Update(
      sighting: sighting, link: link, isNewLink: link != run.tasks.links[task.uuid],
      ownDeliveries: run.journal.deliveries(for: task.uuid),
      othersDeliveries: run.log.state.deliveries.filter { $0.issueNumber == sighting.issue.number })
    let merged = apply(update, to: task).task
    guard merged != task else {
      try settleJournal(for: task.uuid)
      return true
    }
    guard isStorable(merged, from: sighting.issue) else { return false }
    updates[task.uuid] = update
    return true
  }

  private func apply(_ update: Update, to task: Task) -> (task: Task, intake: Intake) {
    var link = update.isNewLink ? update.link : task[linkThrough: run.bridge.name] ?? update.link
    var base = Base(words: link.base)
    for past in update.othersDeliveries where base.lastDelivery.map({ $0 < past.time }) ?? true {
      base.take(othersDelivery: past.delivery, for: task)
    }
    base.lastDelivery = (update.othersDeliveries.map(\.time) + [base.lastDelivery].compactMap { $0 }).max()
    for delivery in update.ownDeliveries where delivery.isSeen(in: update.sighting.issue) {
      base.take(delivery)
    }

    let intake = Intake(of: update.sighting, into: task, base: base)
    var merged = intake.task
    if link.bridge != run.bridge.name { merged[linkThrough: link.bridge] = nil }
    link.bridge = run.bridge.name
    link.base = intake.base.words
    link.end = nil
    merged[linkThrough: link.bridge] = link
    return (merged, intake)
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
        "\(IssueLink.reference(to: issue.number)) does not fit in a task's file, and was left out. \(error.cause)"
      )
      return false
    }
  }

  private func settleJournal(for task: UUID) throws {
    if !run.isDryRun, !run.lease.isInDoubt { try run.journal.forget(task) }
  }

  private func report(_ change: TaskChange, _ intake: Intake, _ update: Update) {
    let task = change.after
    var shown = task
    if !update.isNewLink { shown.metadata = change.before?.metadata ?? task.metadata }
    if shown != change.before { run.report.received.append(TaskChange(before: change.before, after: shown)) }
    run.report.losses += intake.losses.map { (task.summary, $0) }
    if intake.deletedCommentCount > 0 {
      run.workspace.warn(
        "\(task.handle) keeps \(intake.deletedCommentCount.counting("comment")) that \(update.link.reference) no longer has."
      )
    }
    if update.isNewLink, !intake.base.unequalFields.isEmpty {
      run.workspace.warn(
        "\(task.handle) differs from \(update.link.reference) in its \(intake.base.unequalFields.listed("and")). To send that: \(.publish(task: task.handle))"
      )
    }
  }

  private func end(_ link: IssueLink, of task: Task, because reason: String) throws -> Sighting? {
    try run.tasks.changeLink(of: task.uuid) { $0.end = reason }
    try settleJournal(for: task.uuid)
    run.workspace.warn(
      "\(task.handle) is no longer synced with \(link.reference), and stays as it is. \(reason)")
    return nil
  }
}
