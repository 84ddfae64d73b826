import TransitBase
import TransitModel
import TransitStore

/// What `--update` does to the tasks that an earlier import brought.
package struct ImportUpdate {
  private struct Item {
    let theirs: ComparedTask
    /// For a task that has no base in its metadata.
    let formerBase: TaskRevision?
    var frozen: [TaskField]
  }

  /// Without those of which only the base is new.
  package private(set) var changes: [TaskChange] = []
  package private(set) var conflicts: [ImportNote] = []
  /// All that are to be written.
  private(set) var uuids: [UUID] = []
  private var items: [UUID: Item] = [:]
  private let projects: ProjectCatalog
  private let uuidsByNumber: [TaskNumber: UUID]
  private let now: Timestamp

  /// - Parameter known: The records whose tasks are here.
  /// - Parameter arrivals: The tasks that are to be added.
  init(
    _ known: [Translation], besides arrivals: [Task], in snapshot: Snapshot, placement: inout ProjectPlacement
  ) throws {
    let all = try snapshot.tasks()
    let summaries = all.keyed(by: \.uuid)
    projects = snapshot.projects
    uuidsByNumber = Dictionary(all.compactMap { task in task.number.map { ($0, task.uuid) } }) { first, _ in
      first
    }
    now = snapshot.workspace.environment.now
    let ours = try snapshot.details(of: known.compactMap { summaries[$0.task.uuid] }).map(\.task).keyed(
      by: \.uuid)
    let asImported =
      try ours.values.allSatisfy { Self.base(in: $0) != nil } ? [:] : snapshot.tasksAsImported()
    for var translation in known {
      guard let task = ours[translation.task.uuid] else { continue }
      let formerBase = asImported[task.uuid].map { compared($0).revision }
      let source = ComparedTask(translation.task, inProjectNamed: translation.projectName, uuids: [:])
      // A project that the user chose, or that the source does not name, is not the source's to change.
      // A former base has the project that the task was put in, which need not have been the source's.
      let mayMove =
        !placement.isChosen && translation.projectName != nil
        && Self.base(in: task)?.agrees(with: source.revision, on: .project) == false
      if mayMove { try placement.place(&translation) }
      let theirs = ComparedTask(translation.task, inProjectNamed: translation.projectName, uuids: [:])
      // A partial export names tasks that it lacks, and that is no reason to unlink them.
      let unresolved = Plan.Field.links.filter {
        translation.task.metadata[Metadata.importPrefix + $0.key] != nil
      }
      items[task.uuid] = Item(
        theirs: theirs, formerBase: formerBase,
        frozen: (mayMove ? [] : [.project]) + unresolved.map(TaskField.plan))
    }
    let tasks = known.compactMap { ours[$0.task.uuid] }
    freezeLinksThatCloseCycles(of: tasks, among: all + arrivals.map(\.summary))
    for task in tasks { note(merge(into: task), of: task) }
  }

  /// The task as it is by then may have changed since this was made.
  func applied(to task: Task) -> Task { merge(into: task)?.task ?? task }

  private static func base(in task: Task) -> TaskRevision? {
    // One that has been damaged counts as none.
    task.metadata[Metadata.importedBase].flatMap { text in Result { try TaskRevision(spelled: text) }.success
    }
  }

  private func compared(_ task: Task) -> ComparedTask {
    ComparedTask(task, inProjectNamed: projects[task.project].name, uuids: uuidsByNumber)
  }

  private func merge(into task: Task) -> SourceMerge? {
    items[task.uuid].map {
      SourceMerge(
        ours: compared(task), theirs: $0.theirs, base: Self.base(in: task) ?? $0.formerBase,
        frozen: $0.frozen,
        at: now)
    }
  }

  private mutating func freezeLinksThatCloseCycles(of tasks: [Task], among all: [TaskSummary]) {
    let merged = tasks.map { applied(to: $0).summary }.keyed(by: \.uuid)
    let before = all.keyed(by: \.uuid)
    for cycle in Dependencies(all.map { merged[$0.uuid] ?? $0 }).cycles {
      for task in cycle.tasks where task.plan[cycle.field] != before[task.uuid]?.plan[cycle.field] {
        items[task.uuid]?.frozen.append(.plan(cycle.field))
        let text = "Its \(cycle.field.key) changed at the source, but that would close a cycle here."
        conflicts.append(ImportNote(record: task.handle, text: text))
      }
    }
  }

  private mutating func note(_ merge: SourceMerge?, of task: Task) {
    guard let merge, let item = items[task.uuid] else { return }
    if merge.task != task { uuids.append(task.uuid) }
    var visible = merge.task
    visible.metadata[Metadata.importedBase] = task.metadata[Metadata.importedBase]
    if visible != task { changes.append(TaskChange(before: task, after: visible)) }
    let cause =
      Self.base(in: task) ?? item.formerBase == nil
      ? "differs, and who changed it is not known" : "changed on both sides"
    conflicts += merge.conflicts.map { field in
      let isPlain =
        !field.key.hasPrefix("metadata." + Metadata.importPrefix)
        && ![.plan(.parent), .plan(.blockedBy), .project].contains(field)
      let value = isPlain ? " The source has \(field.text(in: item.theirs.task)?.quoted ?? "none")." : ""
      return ImportNote(record: task.handle, text: "Its \(field.key) \(cause), and ours stays.\(value)")
    }
  }
}
