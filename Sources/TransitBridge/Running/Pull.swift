import TransitBase
import TransitModel
import TransitStore
import TransitSystem

/// Brings in what has changed on the host. With nothing to do it makes three requests.
final class Pull {
  /// A host's times are in whole seconds, and its lists may lag behind its writes.
  private static let overlapSeconds = 5
  /// Well below any host's page.
  private static let mostChangesLeftToList = 20

  /// Nil where the next run would gain nothing by it.
  var newBookmark: Bookmark? {
    var current = bookmark
    current.links = run.tasks.fingerprint
    return hasListedMuch || current.links != bookmark.links ? current : nil
  }

  private let run: Run
  private let inbox: Inbox
  private var bookmark: Bookmark
  private var hasListedMuch = false

  /// - Parameter readsAll: Leaves any bookmark aside.
  init(in run: Run, inbox: Inbox, readsAll: Bool) {
    self.run = run
    self.inbox = inbox
    let links = run.tasks.fingerprint
    let stored = run.log.state.bookmarks.first { $0.links == links }
    bookmark = (readsAll ? nil : stored) ?? Bookmark(links: links)
    hasListedMuch = stored == nil
  }

  static func safelyBefore(_ time: Timestamp) -> Timestamp {
    Timestamp(seconds: time.seconds - overlapSeconds)
  }

  func bringChanges() throws {
    let isWhole = bookmark.issues == Bookmark.Position()
    let listed = try readChangedIssues()
    if isWhole {
      try lookForIssues(missingFrom: listed, from: 0)
    } else {
      try readNewestIssues()
    }
    try readChangedComments()
  }

  /// Reads the issues of tasks whose bases a merge or a kill has left open. It sends nothing.
  func settleBases() throws {
    for (task, link) in run.tasks.live
    where link.agreed.isUnsettled || run.journal.hasEntry(for: task.uuid) {
      _ = try inbox.refresh(task.uuid)
    }
  }

  /// After many fresh changes, ours included, reads past them, so that the next run has nothing to page through.
  func readPastFreshChanges() throws {
    guard let since = bookmark.issues.since, !run.isDryRun, !run.lease.isInDoubt,
      inbox.changeTimes.count(where: { $0 >= since }) + run.reader.client.writeCount
        > Self.mostChangesLeftToList
    else { return }
    hasListedMuch = true
    Clock.sleep(milliseconds: (Self.overlapSeconds + 2) * 1000)
    _ = try readChangedIssues()
    try readChangedComments()
  }

  /// Returns their numbers.
  private func readChangedIssues() throws -> Set<Int> {
    // Every issue is then read with its comments, so the list of all comments would add nothing.
    let isFirst = run.tasks.links.isEmpty && bookmark.comments == Bookmark.Position()
    var numbers: Set<Int> = []
    try walk(\.issues, from: run.reader.issuesQuery, reading: run.reader.issues) { page in
      if isFirst, numbers.isEmpty {
        bookmark.comments.since = bookmark.comments.since ?? Self.safelyBefore(page.time)
      }
      try take(page.items) { issue in
        numbers.insert(issue.number)
        let estimate = page.total ?? (page.nextQuery == nil ? page.items.count : numbers.max() ?? 0)
        run.workspace.environment.reportProgress(
          "Reading issues", numbers.count, max(estimate, numbers.count))
      }
    }
    return numbers
  }

  /// No list of changes shows a deleted issue. The newest page shows the likeliest, and a count shows that there are others.
  private func readNewestIssues() throws {
    let page = try run.reader.issues(query: run.reader.issuesQuery(since: nil))
    try take(page.items) { _ in }
    let numbers = Set(page.items.map(\.number))
    try lookForIssues(missingFrom: numbers, from: page.nextQuery == nil ? 0 : numbers.min() ?? .max)
    guard let total = page.total, total < run.tasks.live.count else { return }
    bookmark.issues = Bookmark.Position()
    try lookForIssues(missingFrom: readChangedIssues(), from: 0)
  }

  private func lookForIssues(missingFrom listed: Set<Int>, from lowest: Int) throws {
    for (task, link) in run.tasks.live where link.number >= lowest && !listed.contains(link.number) {
      _ = try inbox.refresh(task.uuid)
    }
  }

  /// An edit of a comment need not change its issue's time.
  private func readChangedComments() throws {
    try walk(\.comments, from: run.reader.commentsQuery, reading: run.reader.comments) { page in
      let byIssue = Dictionary(grouping: page.items) { $0.issueNumber ?? 0 }.sorted { $0.key < $1.key }
      for (index, (number, comments)) in byIssue.enumerated() {
        run.workspace.environment.reportProgress("Reading comments", index, byIssue.count)
        for task in run.tasks.tasks(linkedTo: number) where !hasAll(comments, task: task.uuid) {
          _ = try inbox.refresh(task.uuid)
        }
      }
    }
  }

  private func hasAll(_ comments: [IssueComment], task: UUID) -> Bool {
    guard let link = run.tasks.links[task], link.end == nil else { return true }
    let known = link.agreed.comments.keyed(by: \.id)
    return comments.allSatisfy { known[$0.id]?.text.theirs == Digest(of: $0.text) }
  }

  /// What was read before a failure is saved all the same.
  private func take(_ issues: [Issue], noting note: (Issue) -> Void) throws {
    let outcome = Result {
      for issue in issues.sorted(by: { $0.number < $1.number }) {
        note(issue)
        try inbox.take(issue)
      }
    }
    try inbox.flush()
    try outcome.get()
  }

  /// Goes through a list's pages, and moves the bookmark past each one that is done.
  private func walk<Item>(
    _ list: WritableKeyPath<Bookmark, Bookmark.Position>, from firstQuery: (Timestamp?) -> String,
    reading read: (String) throws -> IssueReader.Page<Item>, _ body: (IssueReader.Page<Item>) throws -> Void
  ) throws {
    let start = bookmark[keyPath: list]
    try run.reader.forEachPage(from: start.nextQuery ?? firstQuery(start.since), reading: read) { page in
      try body(page)
      let began = bookmark[keyPath: list].began ?? page.time
      if start.nextQuery != nil || page.nextQuery != nil { hasListedMuch = true }
      bookmark[keyPath: list] =
        page.nextQuery == nil
        ? Bookmark.Position(since: Self.safelyBefore(began))
        : Bookmark.Position(since: start.since, began: began, nextQuery: page.nextQuery)
    }
  }
}
