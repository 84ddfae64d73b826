import TransitBase

/// A single value that a task and its issue both have. As text, it is empty where there is none.
package enum SharedField: String, CaseIterable, Sendable {
  case name, description, assignee, milestone, state

  /// Stands where a field's name does, in a base's word for a label.
  package static let labelKind = "label"

  package static func login(of assignee: String) -> String { String(assignee.trimmingPrefix("@")) }

  package func value(in task: Task) -> String {
    self == .state ? IssueState(task.status).rawValue : taskField.text(in: task) ?? ""
  }

  package func digest(of value: String) -> Digest {
    switch self {
    case .name, .description, .state: Digest(of: value)
    case .assignee: Digest(of: Self.login(of: value).folded)
    case .milestone: Digest(of: value.folded)
    }
  }

  package func digest(in task: Task) -> Digest { digest(of: value(in: task)) }

  fileprivate var taskField: TaskField {
    switch self {
    case .name: .name
    case .description: .description
    case .assignee: .plan(.assignee)
    case .milestone: .plan(.milestone)
    case .state: .status
    }
  }
}

/// As much of a status as an issue can hold.
package enum IssueState: String, Sendable {
  case open, done, abandoned

  init(_ status: Status) {
    self = status == .done ? .done : status == .abandoned ? .abandoned : .open
  }
}

extension Task {
  package var labels: [String] { summary.plan[.labels].map(\.description) }

  /// This ancestor of two versions, with the values that both have since agreed on with an issue.
  ///
  /// Otherwise a version that has taken such a value back would look unchanged, and lose to the other. A status has its dates for that.
  package func advanced(toWhatIsAgreedIn one: Task, and other: Task) -> Task {
    var ancestor = self
    for link in one.issueLinks {
      guard let otherWords = other[linkThrough: link.bridge]?.base else { continue }
      let oldWords = Set(self[linkThrough: link.bridge]?.base ?? [])
      let gained = Set(link.base).intersection(otherWords).subtracting(oldWords)
      let lost = oldWords.subtracting(link.base + otherWords)
      for side in [one, other] {
        for field in SharedField.allCases
        where field != .state && gained.contains("\(field.rawValue):\(field.digest(in: side))") {
          field.taskField.copy(from: side, to: &ancestor)
        }
        ancestor.plan.add(
          side.labels.filter { gained.contains(Self.word(forLabel: $0)) }.map(Plan.Value.text), to: .labels)
      }
      ancestor.plan[.labels].removeAll { lost.contains(Self.word(forLabel: $0.description)) }
    }
    return ancestor
  }

  /// For a merge with no ancestor: a label that both versions had from their issue, and one has removed, stays away.
  package mutating func dropLabels(takenBackIn one: Task, or other: Task) {
    let agreed = Set(one.issueLinks.flatMap(\.base)).intersection(other.issueLinks.flatMap(\.base))
    let kept = Set(one.labels.map(Self.word)).intersection(other.labels.map(Self.word))
    let removed = agreed.subtracting(kept)
    summary.plan[.labels].removeAll { removed.contains(Self.word(forLabel: $0.description)) }
  }

  /// In a base, for a label that the task and its issue both have.
  private static func word(forLabel name: String) -> String {
    "\(SharedField.labelKind):\(Digest(ofLabel: name))"
  }
}
