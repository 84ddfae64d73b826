import TransitBase

package enum Status: String, Keyword, BitwiseCopyable {
  case idea
  case planning
  case spec
  case readyForImplementation = "ready-for-implementation"
  case inProgress = "in-progress"
  case readyForReview = "ready-for-review"
  case done
  case abandoned

  package static let noun = "status"
  package static let refusalCode = TransitError.Code.invalidStatus
  package static let synonyms: [String: Status] = [
    "todo": .idea, "doing": .inProgress, "wip": .inProgress, "review": .readyForReview, "closed": .done,
    "wontfix": .abandoned,
  ]

  package var isTerminal: Bool { self == .done || self == .abandoned }

  /// An agent has finished, and a person should look.
  package var isHandoff: Bool { self == .readyForImplementation || self == .readyForReview }

  /// What handing off leads to from here. Nil if there is nothing to hand off.
  package var handoff: Status? {
    isTerminal || isHandoff ? nil : self == .inProgress ? .readyForReview : .readyForImplementation
  }

  /// Nobody should be given the task to work on.
  package var endsWork: Bool { isTerminal || self == .readyForReview }

  package var column: Column {
    switch self {
    case .idea: .idea
    case .planning: .planning
    case .spec, .readyForImplementation: .spec
    case .inProgress, .readyForReview: .inProgress
    case .done, .abandoned: .finished
    }
  }
}

package enum Column: Int, CaseIterable, Sendable {
  case idea, planning, spec, inProgress, finished

  /// A board that shows one column, or selects one, starts at the first of these that has a card.
  package static let openingOrder: [Column] = [.inProgress, .spec, .planning, .idea, .finished]

  package var name: String {
    switch self {
    case .idea: "Idea"
    case .planning: "Planning"
    case .spec: "Spec"
    case .inProgress: "In Progress"
    case .finished: "Done / Abandoned"
    }
  }

  package var shortName: String {
    switch self {
    case .idea, .spec: name
    case .planning: "Plan"
    case .inProgress: "Active"
    case .finished: "Done"
    }
  }

  /// What a card gets when it is moved here: never a handoff status, never `abandoned`.
  package var plainStatus: Status {
    switch self {
    case .idea: .idea
    case .planning: .planning
    case .spec: .spec
    case .inProgress: .inProgress
    case .finished: .done
    }
  }
}
