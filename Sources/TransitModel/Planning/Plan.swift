import TransitBase

package enum Priority: String, Keyword, BitwiseCopyable {
  case high, medium, low

  package static let noun = "priority"
}

/// A task that must be finished first: by its number, or by its UUID if it had none when it was named.
package enum Blocker: Hashable, Sendable, BitwiseCopyable, CustomStringConvertible {
  case number(TaskNumber)
  case uuid(UUID)

  package init(_ task: TaskSummary) { self = task.number.map(Blocker.number) ?? .uuid(task.uuid) }

  package init(spelled text: String) throws(TransitError) {
    guard let blocker = UUID(text).map(Blocker.uuid) ?? TaskNumber(text).map(Blocker.number) else {
      throw TransitError(
        .invalidInput, "\(text.quoted) does not name a task.",
        remedy: "Use a number such as T-42, or a whole UUID.")
    }
    self = blocker
  }

  package var reference: TaskReference {
    switch self {
    case .number(let number): TaskReference(number)
    case .uuid(let uuid): TaskReference(uuid)
    }
  }

  package var description: String { reference.description }

  package var handle: String {
    if case .uuid(let uuid) = self { uuid.short } else { description }
  }
}

/// The optional fields by which work is planned.
package struct Plan: Equatable, Sendable {
  package enum Field: String, Keyword {
    case priority, labels, assignee, due, milestone
    case blockedBy = "blocked_by"

    package static let noun = "field"
  }

  package var priority: Priority?
  package var labels: [String] = []
  package var assignee: String?
  package var due: Day?
  package var milestone: String?
  package var blockers: [Blocker] = []

  package init() {}

  package var isEmpty: Bool { self == Plan() }

  /// Nil for a field that is not set.
  package func text(of field: Field) -> String? {
    switch field {
    case .priority: priority?.rawValue
    case .labels: labels.isEmpty ? nil : labels.joined(separator: ", ")
    case .assignee: assignee
    case .due: due?.description
    case .milestone: milestone
    case .blockedBy: blockers.isEmpty ? nil : blockers.map(\.description).joined(separator: ", ")
    }
  }

  /// Labels that differ only in case are one.
  package mutating func add(labels new: [String]) {
    var known = Set(labels.map(\.folded))
    labels += new.filter { known.insert($0.folded).inserted }
  }

  package mutating func copy(_ field: Field, from other: Plan) {
    switch field {
    case .priority: priority = other.priority
    case .labels: labels = other.labels
    case .assignee: assignee = other.assignee
    case .due: due = other.due
    case .milestone: milestone = other.milestone
    case .blockedBy: blockers = other.blockers
    }
  }
}
