import TransitBase
import TransitFormat
import TransitModel
import TransitStore

/// The tracker as one run of a bridge sees and changes it. In a dry run the changes stay in memory.
final class LinkedTasks {
  private(set) var all: [UUID: Task]
  /// The UUIDs in files that cannot be read. Their issues must not get second tasks.
  let unreadable: Set<UUID>
  /// This bridge's links, by task.
  private(set) var links: [UUID: IssueLink] = [:]
  /// Of the tracker as it was at the start.
  let snapshot: Snapshot

  private var tasksByIssue: [Int: Set<UUID>] = [:]
  private let bridge: Bridge
  private let writer: Writer
  private let isDryRun: Bool

  init(of bridge: Bridge, with writer: Writer, isDryRun: Bool) throws {
    self.bridge = bridge
    self.writer = writer
    self.isDryRun = isDryRun
    snapshot = try writer.workspace.snapshot()
    let found = try snapshot.wholeTasks()
    all = [:]
    unreadable = found.unreadable
    for task in found.tasks { remember(task) }
  }

  /// Changes whenever any link does.
  var fingerprint: UUID {
    let lines = links.map { "\($0) \($1.number) \($1.base.sorted().joined(separator: " ")) \($1.end ?? "")" }
    return .derived(from: lines.sorted().joined(separator: "\n"))
  }

  /// Those whose links have not ended, in the order of their issues.
  var live: [(task: Task, link: IssueLink)] {
    links.filter { $1.end == nil }.compactMap { uuid, link in all[uuid].map { (task: $0, link: link) } }
      .sorted { ($0.link.number, $0.task.uuid) < ($1.link.number, $1.task.uuid) }
  }

  /// More than one only where an edit has made a false link.
  func tasks(linkedTo number: Int) -> [Task] {
    tasksByIssue[number, default: []].sorted().compactMap { all[$0] }
  }

  /// Refuses a task that no file could hold, as when it is too large.
  func requireStorable(_ task: Task) throws(Problem) {
    _ = try TaskFile(task, context: TaskFile.Context(zone: writer.workspace.environment.zone))
  }

  func add(_ tasks: [Task]) throws -> [TaskChange] {
    guard !tasks.isEmpty else { return [] }
    let subject = "Add \(tasks.count.counting("task")) from \(bridge.name)"
    let added =
      try isDryRun
      ? tasks : skippedByUndo { try BulkAddition(with: writer).add(tasks, projects: [], subject: subject) }
    for task in added { remember(task) }
    return added.map { TaskChange(before: nil, after: $0) }
  }

  /// `change` gets each task as it is by now, since someone may have edited it while the host was being asked.
  @discardableResult
  func revise(_ uuids: [UUID], _ change: (Task) -> Task) throws -> [TaskChange] {
    let tasks = uuids.compactMap { all[$0] }
    guard !tasks.isEmpty else { return [] }
    let subject =
      "Sync \(tasks.count == 1 ? tasks[0].handle : tasks.count.counting("task")) with \(bridge.name)"
    let changes =
      try isDryRun
      ? tasks.map { TaskChange(before: $0, after: change($0)) }
      : skippedByUndo { try writer.revise(uuids, subject: subject, change) }
    for change in changes { remember(change.after) }
    return changes
  }

  func changeLink(of uuid: UUID, _ change: (inout IssueLink) -> Void) throws {
    try revise([uuid]) { [bridge] original in
      guard var link = original[linkThrough: bridge.name] else { return original }
      change(&link)
      var task = original
      task[linkThrough: bridge.name] = link
      return task
    }
  }

  /// `undo` passes over these commits. It abandons a new task, which would then close its issue.
  private func skippedByUndo<Value>(_ body: () throws -> Value) throws -> Value {
    try writer.workspace.repository().committing(isOwnerless: true, body)
  }

  private func remember(_ task: Task) {
    if let former = links[task.uuid] { tasksByIssue[former.number]?.remove(task.uuid) }
    all[task.uuid] = task
    links[task.uuid] = task[linkThrough: bridge.name]
    if let link = links[task.uuid] { tasksByIssue[link.number, default: []].insert(task.uuid) }
  }
}
