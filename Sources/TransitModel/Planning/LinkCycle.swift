import TransitBase

/// Tasks of which each names the next in one field, and the last names the first.
package struct LinkCycle: CustomStringConvertible {
  package let field: Plan.Field
  package let tasks: [TaskSummary]

  /// What it is a cycle of.
  package var noun: String { field.link.noun + "s" }

  package var description: String {
    let handles = (tasks + tasks.prefix(1)).map(\.handle)
    let shown = handles.count <= 12 ? handles : handles.prefix(6) + ["…"] + handles.suffix(2)
    return shown.joined(separator: " \(field.link.verb) ")
  }

  /// What opens it.
  package var removal: Action {
    field.link.removal(tasks.first?.handle ?? "TASK", tasks.last?.handle ?? "TASK")
  }
}

extension Dependencies {
  package var cycles: [LinkCycle] { Plan.Field.links.flatMap(cycles(in:)) }

  /// Some cycles, at least one wherever there are any.
  package func cycles(in field: Plan.Field) -> [LinkCycle] {
    let byUUID = linking.keyed(by: \.uuid)
    let starts = linking.sorted { $0.hasLowerNumber(than: $1) }.map(\.uuid)
    return findCycles(from: starts) { byUUID[$0].map { tasks(namedBy: $0, in: field).map(\.uuid) } ?? [] }
      .map { LinkCycle(field: field, tasks: $0.compactMap { byUUID[$0] }) }
  }

  /// Refuses changes of which one has a new link that leads, however indirectly, back to its own task.
  package func requireNoCycle(after changes: [TaskChange]) throws(TransitError) {
    // One pass shows that there is no cycle at all, which spares a search from each of many changes.
    for field in Plan.Field.links {
      let members = Set(cycles(in: field).flatMap(\.tasks).map(\.uuid))
      // Where each task names one other, every cycle has been found. Otherwise some may have been missed.
      let suspects = changes.filter { field.kind.isList ? !members.isEmpty : members.contains($0.after.uuid) }
      guard let cycle = suspects.lazy.compactMap({ self.cycle(closedBy: $0, in: field) }).first else {
        continue
      }
      throw TransitError(
        field.link.cycleCode,
        "That would make a cycle of \(cycle.noun): \(cycle).",
        remedy: cycle.tasks.count == 1
          ? "Name another task." : "Remove another link of the cycle first: \(cycle.removal)")
    }
  }

  private func cycle(closedBy change: TaskChange, in field: Plan.Field) -> LinkCycle? {
    let task = change.after.summary
    let added = task.plan.links(in: field).without(change.before?.plan.links(in: field) ?? [])
    var queue = added.compactMap { self[$0] }[...]
    var reachedFrom = Dictionary(queue.map { ($0.uuid, task) }) { first, _ in first }
    while let next = queue.popFirst(), reachedFrom[task.uuid] == nil {
      for target in tasks(namedBy: next, in: field) where reachedFrom[target.uuid] == nil {
        reachedFrom[target.uuid] = next
        queue.append(target)
      }
    }
    guard let last = reachedFrom[task.uuid] else { return nil }
    let backwards = sequence(first: last) { $0.uuid == task.uuid ? nil : reachedFrom[$0.uuid] }
    return LinkCycle(field: field, tasks: backwards.reversed())
  }

  private func tasks(namedBy task: TaskSummary, in field: Plan.Field) -> [TaskSummary] {
    task.plan.links(in: field).compactMap { self[$0] }
  }
}
