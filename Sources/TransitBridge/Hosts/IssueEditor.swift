import TransitBase
import TransitJSON
import TransitModel

/// Changes issues. Only the holder of the lease can.
struct IssueEditor {
  let reader: IssueReader
  let lease: Lease

  func createIssue(title: String, body: String) throws -> Issue {
    try reader.issue(from: write("POST", "issues", ["title": .string(title), "body": .string(body)]))
  }

  /// One field to a request, so that a value which the host refuses holds up no other.
  ///
  /// - Parameter old: The value that the task had from the issue. Of several assignees, only that one is replaced.
  func set(_ field: SharedField, from old: String, to value: String, in issue: Issue) throws -> Issue {
    switch field {
    case .name: try patch(issue, ["title": .string(value)])
    case .description:
      try patch(issue, ["body": .string(Marker.issueBody(value, marking: issue.markedTasks))])
    case .assignee:
      try reader.adapter.setAssignees(
        (value.isEmpty ? [] : [SharedField.login(of: value)]) + issue.assignees.without([old]), of: issue,
        with: self)
    case .milestone: try patch(issue, ["milestone": milestone(titled: value)])
    case .state: try reader.adapter.setState(IssueState(rawValue: value) ?? .open, of: issue, with: self)
    }
  }

  func setLabels(_ names: [String], of issue: Issue) throws -> Issue {
    try reader.adapter.setLabels(names, of: issue, with: self)
  }

  func addComment(_ body: String, to issue: Issue) throws -> IssueComment {
    try reader.comment(from: write("POST", "issues/\(issue.number)/comments", ["body": .string(body)]))
  }

  func replaceComment(_ id: Int, with body: String) throws -> IssueComment {
    try reader.comment(from: write("PATCH", "issues/comments/\(id)", ["body": .string(body)]))
  }

  func patch(_ issue: Issue, _ fields: JSON) throws -> Issue {
    try reader.issue(from: write("PATCH", "issues/\(issue.number)", fields))
  }

  func write(_ method: String, _ path: String, _ body: JSON) throws -> JSON {
    try reader.client.write(method, path, body, under: lease)
  }

  /// What names it in a request. One that the repository lacks is created.
  private func milestone(titled title: String) throws -> JSON {
    let parameters = reader.adapter.parameters
    if title.isEmpty { return parameters.noMilestone }
    let milestone =
      try reader.wholeList("milestones", filter: "state=all").first {
        $0.line("title")?.folded == title.folded
      }
      ?? write("POST", "milestones", ["title": .string(title)])
    guard let name = milestone[parameters.milestoneKey] else {
      throw TransitError(unexpectedReplyFrom: reader.client.bridge)
    }
    return name
  }
}
