import TransitBase
import TransitModel

extension SharedField {
  /// Whether a host's refusal of a value is final, as for someone who has no account there.
  var mayBeDropped: Bool { self == .assignee || self == .milestone }

  /// - Parameter known: A task has one assignee. It is the first of these that the issue has, or else the issue's first.
  func value(in issue: Issue, preferring known: [Digest] = []) -> String {
    switch self {
    case .name: issue.title
    case .description: issue.body
    case .assignee:
      known.compactMap { wanted in issue.assignees.first { digest(of: $0) == wanted } }.first
        ?? issue.assignees.first ?? ""
    case .milestone: issue.milestone
    case .state: issue.state.rawValue
    }
  }

  /// A status takes its time from the issue, so that every clone writes the same.
  func set(_ value: String, from issue: Issue, in task: inout Task) {
    switch self {
    case .name: task.name = value
    case .description: task.description = value
    case .assignee: task.plan[.assignee] = value.isEmpty ? [] : [.text(value)]
    case .milestone: task.plan[.milestone] = value.isEmpty ? [] : [.text(value)]
    case .state:
      let time = issue.state == .open ? issue.updated : issue.closed ?? issue.updated
      let status: Status =
        switch issue.state {
        case .open: .idea
        case .done: .done
        case .abandoned: .abandoned
        }
      task.datedStatus = task.datedStatus.moved(to: status, at: time)
    }
  }
}
