import TransitBase
import TransitModel

extension Checker {
  func doubtfulKeys() throws -> [Diagnosis] {
    let paths = Set(scan.withDoubtfulKeys)
    return try tasks.filter { paths.contains($0.path) || $0.irregularFile != nil }.flatMap { stored in
      let file = try snapshot.file(of: stored)
      let mistyped = try file.mistypedKeys.map { try finding(.unknownKey, .warning, in: stored, $0) }
      return try mistyped
        + file.planProblems.map {
          try finding(
            .planning, .warning, in: stored,
            Problem(line: $0.line, $0.cause + " The field is treated as not set.", remedy: $0.remedy))
        }
    }
  }

  /// Blockers and parents that are missing, or that go round in a circle.
  func links() throws -> [Diagnosis] {
    let linking = tasks.filter { $0.task.hasPlanOrClaim && !$0.task.plan.links.isEmpty }
    if linking.isEmpty { return [] }
    let dependencies = onlyTask.map(scan.dependencies(around:)) ?? scan.dependencies
    // Each is reported once: at the task that is asked about, if that is a part of it.
    func reporter(among members: [TaskSummary]) -> UUID? {
      (members.first { $0.uuid == onlyTask?.task.uuid } ?? members.first)?.uuid
    }
    let cycles = Dictionary(grouping: dependencies.cycles) { reporter(among: $0.tasks) }
    let deadlocks = Dictionary(grouping: dependencies.deadlocks) {
      reporter(among: $0.tasks.filter { !$0.plan.blockers.isEmpty })
    }
    return try linking.flatMap { stored -> [Diagnosis] in
      let task = stored.task
      func diagnosis(
        _ kind: Finding.Kind, _ severity: Finding.Severity, at field: Plan.Field, _ cause: String,
        remedy: Message
      ) throws -> Diagnosis {
        let line = try snapshot.file(of: stored).line(of: field)
        return try finding(kind, severity, in: stored, Problem(line: line, cause, remedy: remedy))
      }
      let missing = try (task.status.isTerminal ? [] : task.plan.entries).compactMap { entry -> Diagnosis? in
        guard let link = entry.value.task, dependencies[link] == nil else { return nil }
        let isParent = entry.field == .parent
        let damaged = scan.broken.first { $0.links.contains(link) }
        let state = damaged == nil ? "is not here" : "cannot be read"
        let repair = damaged.map { "Fix \(workspace.display($0.path))" } ?? "Fetch or merge that task"
        return try diagnosis(
          isParent ? .parent : .blocker, .warning, at: entry.field,
          isParent ? "Its parent \(link) \(state)." : "Its blocker \(link) \(state), and so counts as open.",
          remedy: "\(repair), or remove the link: \(entry.field.link.removal(link.description, task.handle))")
      }
      let stuck = try deadlocks[task.uuid, default: []].map {
        try diagnosis(.deadlock, .warning, at: .blockedBy, $0.cause, remedy: Deadlock.remedy)
      }
      return try missing + stuck
        + cycles[task.uuid, default: []].map { cycle in
          try cycle.field == .parent
            ? diagnosis(
              .parentCycle, .warning, at: .parent, "The parents form a cycle: \(cycle).",
              remedy: "Remove one: \(cycle.removal)")
            : diagnosis(
              .blockerCycle, .error, at: .blockedBy,
              "These tasks block each other, so none can start: \(cycle).",
              remedy: "Remove one blocker: \(cycle.removal)")
        }
    }
  }
}
