import TransitBase

/// Which tasks wait for which, and which are part of which. Links may be missing or form a cycle, so nothing here relies
/// on either not being so.
package struct Dependencies: Sendable {
  /// The tasks that name another.
  let linking: [TaskSummary]
  /// The named tasks whose files are here, but damaged.
  package var unreadable: Set<TaskLink> = []
  private var targets: [TaskLink: TaskSummary] = [:]
  private var underBlockedParent: Set<UUID> = []

  package init(_ tasks: [TaskSummary]) {
    linking = tasks.filter { $0.hasPlanOrClaim && $0.plan.entries.contains { $0.value.task != nil } }
    let named = Set(linking.flatMap(\.plan.links))
    if named.isEmpty { return }
    // Few trackers name any task by its UUID, and the others are spared half of the hashing.
    let namesUUIDs = named.contains { $0.reference.number == nil }
    for task in tasks {
      if let number = task.number, named.contains(.number(number)) { targets[.number(number)] = task }
      if namesUUIDs, named.contains(.uuid(task.uuid)) { targets[.uuid(task.uuid)] = task }
    }
    underBlockedParent = descendantsOfBlockedTasks()
  }

  package subscript(link: TaskLink) -> TaskSummary? { targets[link] }

  package func parent(of task: TaskSummary) -> TaskSummary? { task.plan.parent.flatMap { targets[$0] } }

  /// Those not finished. One that is not in this checkout may well not be.
  package func openBlockers(of task: TaskSummary) -> [TaskLink] {
    guard task.hasPlanOrClaim, !task.status.isTerminal else { return [] }
    return task.plan.blockers.filter { targets[$0]?.status.isTerminal != true }.map {
      targets[$0].map(TaskLink.init) ?? $0
    }
  }

  /// Whether it waits for a task that is not finished, or something that it is part of does.
  package func isBlocked(_ task: TaskSummary) -> Bool {
    guard task.hasPlanOrClaim, !task.status.isTerminal else { return false }
    return underBlockedParent.contains(task.uuid) || !openBlockers(of: task).isEmpty
  }

  /// The nearest task that waits for another, be it this one or one that it is part of, even if this one is finished.
  package func obstacle(to task: TaskSummary) -> (waiting: TaskSummary, blockers: [TaskLink])? {
    var open = task
    open.datedStatus = DatedStatus(entering: .idea, at: task.created)
    guard isBlocked(open) else { return nil }
    var seen: Set<UUID> = []
    for holder in sequence(first: open, next: parent) {
      guard seen.insert(holder.uuid).inserted else { break }
      if case let blockers = openBlockers(of: holder), !blockers.isEmpty { return (holder, blockers) }
    }
    return nil
  }

  private func descendantsOfBlockedTasks() -> Set<UUID> {
    guard linking.contains(where: { parent(of: $0).map(openBlockers)?.isEmpty == false }) else { return [] }
    let outline = TaskOutline(linking)
    var held: Set<UUID> = []
    var heldUntil = 0
    for (place, row) in outline.rows.enumerated() {
      if place < heldUntil { held.insert(row.task.uuid) }
      // A parent that waits for a subtask of its own must not keep that from starting.
      let waitsForOutsider = openBlockers(of: row.task).contains { blocker in
        targets[blocker].map { outline.holds($0.uuid, below: row.task.uuid) } != true
      }
      if waitsForOutsider { heldUntil = max(heldUntil, row.end) }
    }
    return held
  }
}
