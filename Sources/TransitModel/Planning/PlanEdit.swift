import TransitBase

/// What a front end asks to change in a plan: first what it clears or removes, then what it sets or adds.
package struct PlanEdit: Sendable {
  package var cleared: Set<Plan.Field> = []
  package var removedLabels: [String] = []
  package var removedBlockers: [TaskReference] = []
  package var priority: Priority?
  package var labels: [String] = []
  package var assignee: String?
  package var due: Day?
  package var milestone: String?
  package var blockers: [TaskReference] = []

  package init() {}

  /// Takes a value as it is typed. Lists have commas between their items, and nothing at all clears the field.
  package mutating func set(_ field: Plan.Field, typed text: String, today: Day) throws {
    guard !text.isBlank else {
      cleared.insert(field)
      return
    }
    switch field {
    case .priority: priority = try Priority(abbreviated: text)
    case .labels: labels += text.commaSeparated
    case .assignee: assignee = text
    case .due: due = try Day(typed: text, today: today)
    case .milestone: milestone = text
    case .blockedBy: blockers += try text.commaSeparated.map(TaskReference.init(typed:))
    }
  }

  package var namesTasks: Bool { !blockers.isEmpty || !removedBlockers.isEmpty }

  func touches(_ field: Plan.Field) -> Bool {
    if cleared.contains(field) { return true }
    return switch field {
    case .priority: priority != nil
    case .labels: !labels.isEmpty || !removedLabels.isEmpty
    case .assignee: assignee != nil
    case .due: due != nil
    case .milestone: milestone != nil
    case .blockedBy: namesTasks
    }
  }

  func applied(to original: Plan, finding find: (TaskReference) throws -> TaskSummary) throws -> Plan {
    var plan = original
    for field in cleared { plan.copy(field, from: Plan()) }
    plan.priority = priority ?? plan.priority
    plan.due = due ?? plan.due
    plan.assignee = try assignee.map { try Valid.name($0, of: "assignee") } ?? plan.assignee
    plan.milestone = try milestone.map { try Valid.name($0, of: "milestone") } ?? plan.milestone
    plan.labels.removeAll { removedLabels.map(\.folded).contains($0.folded) }
    plan.add(labels: try labels.map(Valid.label))
    // A blocker that is not in this checkout can still be kept or removed.
    func held(_ reference: TaskReference) -> Blocker? {
      let task = Result { try find(reference) }.success
      return original.blockers.first { $0.reference == reference || task.map($0.reference.names) == true }
    }
    plan.blockers = plan.blockers.without(removedBlockers.compactMap(held))
    plan.blockers = try (plan.blockers + blockers.map { try held($0) ?? Blocker(find($0)) }).uniqued()
    return plan
  }
}
