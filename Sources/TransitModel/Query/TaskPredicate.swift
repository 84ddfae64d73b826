import TransitBase

/// A condition on a task. Every filter, in every front end, is one of these.
package indirect enum TaskPredicate: Sendable {
  case all([TaskPredicate])
  case any([TaskPredicate])
  case not(TaskPredicate)

  /// The status in its file, or the one that a claim has recorded on another branch.
  case status([Status])
  case finished
  case type([TaskType])
  case project(keys: Set<String>)
  case created(DateRange)
  case completed(DateRange)
  case changed(DateRange)
  case field(FieldFilter)
  /// It waits for a task that is not finished, or something that it is part of does.
  case blocked
  case has(Plan.Field)
  case hasNumber, hasClaim, hasChecklist, hasSubtasks, hasOpenSubtasks
  case handoff
  /// It is not started, and nothing keeps anybody from starting it.
  case ready(on: Day)
  case overdue(on: Day)
  case snoozed(on: Day)
  case numbered(ClosedRange<TaskNumber>)
  /// Whoever names one task wants it whatever its status.
  case named(TaskReference)
  /// The text is folded.
  case name(contains: String)
  case content(ContentTest)

  /// Spares each task a look-up where the keys are all that there are.
  static func project(keys: Set<String>, among catalog: ProjectCatalog) -> TaskPredicate {
    keys.count == catalog.all.count ? .all([]) : .project(keys: keys)
  }

  /// Every word occurs in the task's text, in any case.
  package static func search(_ text: String) -> TaskPredicate {
    .all(text.words.map { .content(.text(containing: $0)) })
  }

  package static func text(containingAnyOf phrases: [String]) -> TaskPredicate {
    .any(phrases.map { .content(.text(containing: $0)) })
  }

  /// - Parameters:
  ///   - passed: Those of `contentTests` that the task passes.
  ///   - dependencies: They may be empty unless `needsDependencies`.
  package func holds(for task: TaskSummary, passed: [ContentTest], dependencies: Dependencies) -> Bool {
    switch self {
    case .all(let parts):
      return parts.allSatisfy { $0.holds(for: task, passed: passed, dependencies: dependencies) }
    case .any(let parts):
      return parts.contains { $0.holds(for: task, passed: passed, dependencies: dependencies) }
    case .not(let part): return !part.holds(for: task, passed: passed, dependencies: dependencies)
    case .status(let wanted):
      return wanted.contains(task.status) || task.claim?.recordedStatus.map(wanted.contains) == true
    case .finished: return task.status.isTerminal
    case .type(let wanted): return wanted.contains(task.type)
    case .project(let keys): return keys.contains(task.project)
    case .created(let range): return range.contains(task.created)
    case .completed(let range): return task.completed.map(range.contains) ?? false
    case .changed(let range): return range.contains(task.datedStatus.changed)
    case .field(let filter): return filter.matches(task, dependencies: dependencies)
    case .blocked: return dependencies.isBlocked(task)
    case .has(let field): return task.hasPlanOrClaim && task.plan.first(field) != nil
    case .hasNumber: return task.number != nil
    case .hasClaim: return task.claim != nil
    case .hasChecklist: return !task.checklist.isEmpty
    case .hasSubtasks: return !task.subtasks.isEmpty
    case .handoff: return task.isHandedOff
    case .overdue(let today): return task.isOverdue(on: today)
    case .ready(let today):
      return Recommendation.unstarted.contains(task.status) && task.claim == nil
        && task.subtasks.openCount == 0
        && !task.isSnoozed(on: today) && !dependencies.isBlocked(task)
    case .hasOpenSubtasks: return task.subtasks.openCount > 0
    case .snoozed(let today): return task.isSnoozed(on: today)
    case .numbered(let range): return task.number.map(range.contains) ?? false
    case .named(let reference): return reference.names(task)
    case .name(let text): return task.name.folded.holds(text)
    case .content(let test): return passed.contains(test)
    }
  }

  /// What must be tried while the files are read, since a summary does not have their text.
  package var contentTests: [ContentTest] {
    leaves.compactMap { leaf in if case .content(let test) = leaf { test } else { nil } }.uniqued()
  }

  package var needsDependencies: Bool {
    leaves.contains { leaf in
      switch leaf {
      case .blocked, .ready: true
      case .field(let filter): filter.namesTasks
      default: false
      }
    }
  }

  /// The conditions that it is made of, without those that it negates.
  var wishes: [TaskPredicate] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.wishes)
    case .not: []
    default: [self]
    }
  }

  var leaves: [TaskPredicate] {
    switch self {
    case .all(let parts), .any(let parts): parts.flatMap(\.leaves)
    case .not(let part): part.leaves
    default: [self]
    }
  }
}

extension TaskPredicate {
  /// False where no unclaimed task with this status can pass, which is far cheaper to find out than whether one does.
  package func mayHold(for status: Status) -> Bool {
    switch self {
    case .all(let parts): parts.allSatisfy { $0.mayHold(for: status) }
    case .status(let wanted): wanted.contains(status)
    case .not(.finished): !status.isTerminal
    default: true
    }
  }
}
