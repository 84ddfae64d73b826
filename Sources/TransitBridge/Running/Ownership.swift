import TransitBase
import TransitExchange
import TransitModel
import TransitStore

/// Decides which task an issue belongs to. Titles never count, and neither does a marker or a link on its own.
final class Ownership {
  enum Owner {
    /// With its link, which is new if the task has none yet.
    case task(Task, IssueLink)
    /// It needs a new task, with this UUID.
    case nobody(UUID)
    /// Its task cannot be linked here and now.
    case unavailable(why: Message)
  }

  private static let importedURLKey = Metadata.importPrefix + "url"
  private static var unreadableOwner: Owner {
    .unavailable(why: "The file of its task cannot be read. Fix it: \(.fix)")
  }

  private let run: Run
  private lazy var importedTasks = Result { try run.tasks.snapshot.tasksAsImported() }
  /// The links of other bridges, by the issue's identity. After a rename, they are to this bridge's issues.
  private lazy var otherLinks = Dictionary(
    grouping: run.tasks.all.values.flatMap { task in
      task.issueLinks.filter { $0.bridge != run.bridge.name }.map { (task: task.uuid, link: $0) }
    }, by: \.link.agreed.identity)

  init(in run: Run) { self.run = run }

  func owner(of issue: Issue) throws -> Owner {
    if let (task, link) = try linkedTask(of: issue) { return .task(task, link) }
    if let uuid = try publisher(of: issue) { return owner(of: issue, publishedFrom: uuid) }
    let own = Self.uuid(for: issue, at: issue.url)
    for uuid in [own] + Self.importedUUIDs(of: issue) + issue.markedTasks
    where run.tasks.unreadable.contains(uuid) {
      return Self.unreadableOwner
    }
    if let task = run.tasks.all[own] { return .task(task, adoptingLink(of: task, original: nil, to: issue)) }
    guard let task = imported(as: issue) else { return .nobody(own) }
    return .task(task, adoptingLink(of: task, original: try importedTasks.get()[task.uuid]?.task, to: issue))
  }

  /// Whether the host bears a link out: the task's UUID comes from this issue, or the issue was made for the task.
  func confirms(_ link: IssueLink, of task: UUID, to issue: Issue) -> Bool {
    guard link.number == issue.number, link.agreed.identity == issue.identity else { return false }
    return task == Self.uuid(for: issue, at: link.url) || issue.markedTasks.contains(task)
      || run.log.state.publications[task] == SharedState.Publication(of: issue)
      || Self.importedUUIDs(of: issue).contains(task)
  }

  /// The issue that was created for a task, if any was and it is still there. A later one with the same marker is a copy.
  func issue(publishedFrom task: UUID) throws -> Issue? {
    switch run.log.state.publications[task] {
    case nil: return nil
    case .made(let number, let identity):
      return try run.reader.issueIfPresent(number).flatMap { $0.identity == identity ? $0 : nil }
    case .begun(let time):
      let marked = try run.reader.allIssues(since: Pull.safelyBefore(time)).filter {
        $0.markedTasks.contains(task)
      }
      guard let first = marked.min(by: { $0.number < $1.number }) else { return nil }
      if !run.isDryRun {
        try run.log.update("Record an issue") { $0.publications[task] = SharedState.Publication(of: first) }
      }
      return first
    }
  }

  /// The issue that a task without a link has all the same: it was imported from it, or linked under a former name.
  func unlinkedIssue(of task: Task) throws -> Issue? {
    let imported = task.metadata[Self.importedURLKey].flatMap(IssueLink.number(inURL:))
    let numbers = [imported].compactMap { $0 } + task.issueLinks.map(\.number)
    return try numbers.uniqued().compactMap(run.reader.issueIfPresent).first { issue in
      if case .task(let found, _) = try owner(of: issue) { found.uuid == task.uuid } else { false }
    }
  }

  func link(to issue: Issue, base: Base) -> IssueLink {
    IssueLink(bridge: run.bridge.name, url: issue.url, number: issue.number, base: base.words)
  }

  /// Every clone makes the same task of an issue.
  private static func uuid(for issue: Issue, at url: String) -> UUID {
    .derived(from: "issue \(url.folded) \(issue.identity)")
  }

  private static func importedUUIDs(of issue: Issue) -> [UUID] {
    UUID.ofImportedIssue(number: issue.number, created: issue.created, title: issue.title)
  }

  private func linkedTask(of issue: Issue) throws -> (Task, IssueLink)? {
    for task in run.tasks.tasks(linkedTo: issue.number) {
      if let link = run.tasks.links[task.uuid], confirms(link, of: task.uuid, to: issue) {
        return (task, link)
      }
    }
    for (uuid, link) in otherLinks[issue.identity, default: []] {
      guard let task = run.tasks.all[uuid], confirms(link, of: uuid, to: issue) else { continue }
      guard try !BridgeSettings(of: run.workspace).names.contains(link.bridge) else {
        throw TransitError(
          .invalidInput, "\(link.bridge) and \(run.bridge.name) are two bridges to the same repository.",
          remedy: "Remove the one with the old name: \(.removeBridge("NAME"))")
      }
      if link.url == issue.url {
        run.workspace.warn(
          "These issues were linked as \(link.bridge). Give every clone the same address, or tasks and comments may be duplicated."
        )
      }
      return (task, link)
    }
    return nil
  }

  /// The log has a publication before the host has its issue, so a fresh log settles whether a marker is ours.
  private func publisher(of issue: Issue) throws -> UUID? {
    let publications = run.log.state.publications
    if let made = publications.first(where: { $1 == SharedState.Publication(of: issue) }) { return made.key }
    guard run.tasks.all[Self.uuid(for: issue, at: issue.url)] == nil else { return nil }
    if issue.markedTasks.contains(where: { publications[$0] == nil }) { try run.log.fetch() }
    return try issue.markedTasks.first { try self.issue(publishedFrom: $0)?.number == issue.number }
  }

  private func owner(of issue: Issue, publishedFrom uuid: UUID) -> Owner {
    if run.tasks.unreadable.contains(uuid) { return Self.unreadableOwner }
    let task = run.tasks.all[uuid]
    if let task, let base = run.journal.baseOfPublication(of: uuid) {
      return .task(task, link(to: issue, base: base))
    }
    // This clone's version may be older than the one that was published, and must not go out by itself.
    let otherwise: Message =
      task.map { " To link the task as it is here: \(.publish(task: $0.handle))" }
      ?? " If its file was deleted, restore the file with git."
    return .unavailable(
      why:
        "It was published from \(task?.handle ?? uuid.short), but this clone has no link between the two. If another clone has the link: \(.sync)."
        + otherwise)
  }

  private func imported(as issue: Issue) -> Task? {
    Self.importedUUIDs(of: issue).compactMap { run.tasks.all[$0] }.first { task in
      // An import's UUIDs do not tell one repository from another.
      task.metadata[Self.importedURLKey].map { $0.folded == issue.url.folded } ?? task.issueLinks.isEmpty
    }
  }

  private func adoptingLink(of task: Task, original: Task?, to issue: Issue) -> IssueLink {
    link(to: issue, base: Base(adopting: task, original: original, at: run.workspace.environment.now))
  }
}
