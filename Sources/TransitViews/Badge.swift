import TransitBase
import TransitModel

/// How much a piece of a view should stand out, and why. Each medium has its own look for these.
package enum Tone: String, Sendable {
  case plain, quiet, urgent, late, soon, waiting, person
}

/// One of the short notes on a card, made from a field of the task's plan.
package struct Badge: Sendable {
  package let field: Plan.Field
  /// What goes before the text where room is short.
  package let mark: String
  package let text: String
  package let tone: Tone

  /// For a page, which has more room than a terminal.
  package var inFull: String {
    let parts = field.descriptor.badge.inFull.split(separator: "{}", omittingEmptySubsequences: false)
    return parts.joined(separator: text)
  }

  private init(_ field: Plan.Field, _ text: String, _ tone: Tone) {
    let style = field.descriptor.badge
    self.field = field
    // People often type the @ of a name themselves.
    mark = field.descriptor.namesPerson && text.hasPrefix(style.mark) ? "" : style.mark
    self.text = text
    self.tone = tone
  }

  /// A task's badges, the most pressing first.
  static func all(for task: TaskSummary, today: Day, dependencies: Dependencies) -> [Badge] {
    guard task.hasPlanOrClaim else { return [] }
    return fieldsInOrder.flatMap { badges(for: $0, of: task, today: today, dependencies: dependencies) }
  }

  private static let fieldsInOrder = Plan.Field.allCases.sorted {
    $0.descriptor.badge.order < $1.descriptor.badge.order
  }

  /// What is left of the time until an open task is due.
  static func deadline(of task: TaskSummary, today: Day) -> Badge? {
    guard let due = task.plan.due, !task.status.isTerminal else { return nil }
    let tone: Tone = due < today ? .late : due <= today.adding(1) ? .soon : .plain
    return Badge(.due, due.asDeadline(today: today), tone)
  }

  private static func badges(
    for field: Plan.Field, of task: TaskSummary, today: Day, dependencies: Dependencies
  ) -> [Badge] {
    switch field {
    case .due:
      return deadline(of: task, today: today).map { [$0] } ?? []
    case .blockedBy:
      let blockers = dependencies.openBlockers(of: task).map(\.handle)
      return blockers.isEmpty ? [] : [Badge(field, blockers.joined(separator: ","), .waiting)]
    default:
      let usual: Tone = field.descriptor.namesPerson ? .person : .quiet
      return task.plan[field].map { Badge(field, $0.description, field.tone(of: $0) ?? usual) }
    }
  }
}

extension Plan.Field {
  /// The first of a field's words is urgent, and the last is quiet. Nil for a field of any other kind.
  func tone(of value: Plan.Value) -> Tone? {
    guard case .word(let words) = kind else { return nil }
    let names = words.names
    return value.description == names.first ? .urgent : value.description == names.last ? .quiet : .plain
  }
}
