import TransitBase
import TransitModel
import TransitStore

/// What `--update` does to the tasks that an earlier import brought.
package struct ImportUpdate {
  private struct Item {
    let theirs: ComparedTask
    /// The source's version at the last import, if that is known.
    let base: TaskRevision?
    let newBase: ImportBase
    var frozen: [TaskField]
  }

  /// Without those of which only the base is new.
  package private(set) var changes: [TaskChange] = []
  package private(set) var conflicts: [ImportNote] = []
  /// All that are to be written.
  private(set) var uuids: [UUID] = []
  private var items: [UUID: Item] = [:]
  private let projects: ProjectCatalog
  private var uuidsByNumber: [TaskNumber: UUID] = [:]
  private let now: Timestamp

  init(
    from records: [Translation], of source: String, earlier: EarlierImports, in snapshot: Snapshot,
    placement: inout ProjectPlacement
  ) throws {
    projects = snapshot.projects
    now = snapshot.workspace.environment.now
    let all = try snapshot.tasks()
    for task in all { if let number = task.number { uuidsByNumber[number] = task.uuid } }
    let exported = records.keyed(by: \.task.uuid)
    let tasks = try snapshot.details(of: all.filter { exported[$0.uuid] != nil }).map(\.task)
    for task in tasks {
      guard var record = exported[task.uuid] else { continue }
      keepLinks(of: task, in: &record.task) { exported[$0] == nil }
      let stored = ImportBase(of: task).flatMap { $0.source == source ? $0.revision : nil }
      let revision = ComparedTask(record.task, inProjectNamed: record.projectName).revision
      // A project that the user chose, or that the source does not name, is not the source's to change. Nor does the
      // import's commit say which project the source had.
      let mayMove =
        !placement.isChosen && record.projectName != nil
        && stored?.agrees(with: revision, on: .project) == false
      if mayMove { try placement.place(&record) }
      items[task.uuid] = Item(
        theirs: ComparedTask(record.task, inProjectNamed: record.projectName),
        base: stored ?? earlier.asImported[task.uuid].map { compared($0).revision },
        newBase: ImportBase(source: source, fingerprint: record.fingerprint, revision: revision),
        frozen: mayMove ? [] : [.project])
    }
    let arrivals = records.filter { items[$0.task.uuid] == nil }.map(\.task.summary)
    while freezeLinksThatCloseCycles(of: tasks, among: all + arrivals) {}
    for task in tasks { note(task) }
  }

  /// The task as it is by then may have changed since this was made.
  func applied(to original: Task) -> Task {
    guard let item = items[original.uuid] else { return original }
    let merge = merge(item, into: original)
    var task = merge.task
    let hasNews = task != original || !merge.conflicts.isEmpty
    // Another source's base is not this one's to replace.
    if ImportBase(of: original).map({ $0.source == item.newBase.source }) ?? hasNews {
      task.metadata[Metadata.importedBase] = item.newBase.text
    }
    return task
  }

  /// An export can say nothing of a task that it lacks, be that one of ours or one that a filter left out.
  private func keepLinks(of ours: Task, in theirs: inout Task, toTasksThat isUnknown: (UUID) -> Bool) {
    for field in Plan.Field.links where field.kind.isList || theirs.plan[field].isEmpty {
      let kept = ours.plan.links(in: field).map { $0.byUUID(uuidsByNumber) }.filter { link in
        if case .uuid(let uuid) = link { isUnknown(uuid) } else { true }
      }
      theirs.plan.add(kept.map(Plan.Value.task), to: field)
    }
  }

  private func compared(_ task: Task) -> ComparedTask {
    ComparedTask(task, inProjectNamed: projects[task.project].name, uuids: uuidsByNumber)
  }

  private func merge(_ item: Item, into task: Task) -> SourceMerge {
    SourceMerge(ours: compared(task), theirs: item.theirs, base: item.base, frozen: item.frozen, at: now)
  }

  /// True if it froze any. A link that stays as it was may close another cycle.
  private mutating func freezeLinksThatCloseCycles(of tasks: [Task], among all: [TaskSummary]) -> Bool {
    let merged = tasks.map { applied(to: $0).summary }.keyed(by: \.uuid)
    let before = all.keyed(by: \.uuid)
    let count = conflicts.count
    for cycle in Dependencies(all.map { merged[$0.uuid] ?? $0 }).cycles {
      for task in cycle.tasks where task.plan[cycle.field] != before[task.uuid]?.plan[cycle.field] {
        items[task.uuid]?.frozen.append(.plan(cycle.field))
        let text = "Its \(cycle.field.key) changed at the source, but that would create a cycle here."
        conflicts.append(ImportNote(record: task.handle, text: text))
      }
    }
    return conflicts.count > count
  }

  private mutating func note(_ task: Task) {
    guard let item = items[task.uuid] else { return }
    let merge = merge(item, into: task)
    if applied(to: task) != task { uuids.append(task.uuid) }
    if merge.task != task { changes.append(TaskChange(before: task, after: merge.task)) }
    let cause = item.base == nil ? "differs, and who changed it is not known" : "changed on both sides"
    // These have no value that a person could read.
    let opaque = Plan.Field.links.map(TaskField.plan) + [ComparedTask.leftovers]
    conflicts += merge.conflicts.map { field in
      let value =
        opaque.contains(field) ? "" : " The source has \(field.text(in: item.theirs.task)?.quoted ?? "none")."
      return ImportNote(
        record: task.handle, text: "Its \(field.key) \(cause), so the value here was kept.\(value)")
    }
  }
}
