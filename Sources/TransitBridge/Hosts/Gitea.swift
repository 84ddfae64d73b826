import TransitBase
import TransitJSON
import TransitModel

/// Also Forgejo, which has the same API.
struct Gitea: HostAdapter {
  /// Gitea keeps no reason for closing, so a label stands in.
  private static let abandonedLabel = "not planned"
  private static let newLabelColor = "#ededed"
  private static let pageKey = "&page="

  let parameters = HostParameters(
    firstPageQuery: "limit=50" + pageKey + "1", issuesQuery: "state=all&type=issues", milestoneKey: "id",
    noMilestone: .integer(0))

  func complete(_ issue: inout Issue, from json: JSON) {
    issue.stateLabels = issue.labels.filter(Self.isStateLabel)
    issue.labels.removeAll(where: Self.isStateLabel)
    if issue.state == .done, !issue.stateLabels.isEmpty { issue.state = .abandoned }
  }

  /// Only its list of issues has a `Link`. The others give a count.
  func queryAfter(_ query: String, itemCount: Int, total: Int?) -> String? {
    guard let key = query.firstRange(of: Self.pageKey),
      let page = Int(digits: query[key.upperBound...].utf8.prefix(9)),
      !query.contains(parameters.issuesQuery), itemCount > 0, page * itemCount < total ?? 0
    else { return nil }
    return query[..<key.upperBound] + String(page + 1)
  }

  func setLabels(_ names: [String], of issue: Issue, with editor: IssueEditor) throws -> Issue {
    try replaceLabels(of: issue, with: names.filter { !Self.isStateLabel($0) } + issue.stateLabels, editor)
  }

  /// For a name that it does not know, Gitea removes the other assignees and then fails.
  func setAssignees(_ logins: [String], of issue: Issue, with editor: IssueEditor) throws -> Issue {
    let new = logins.without(issue.assignees).map(\.folded)
    let known =
      try new.isEmpty ? [] : editor.reader.wholeList("assignees").compactMap { $0.line("login")?.folded }
    guard new.allSatisfy(known.contains) else { return issue }
    return try editor.patch(issue, ["assignees": .array(logins.map(JSON.string))])
  }

  /// The label changes while that does not change the state, so a run that is cut short leaves no third state.
  func setState(_ state: IssueState, of original: Issue, with editor: IssueEditor) throws -> Issue {
    var issue = try state == .open ? editor.patch(original, ["state": "open"]) : original
    let wanted = state == .abandoned ? [Self.abandonedLabel] : []
    if issue.stateLabels.isEmpty != wanted.isEmpty {
      issue = try replaceLabels(of: issue, with: issue.labels + wanted, editor)
    }
    return try state != .open && issue.state == .open ? editor.patch(issue, ["state": "closed"]) : issue
  }

  /// Gitea drops a name that it does not know, and would create one twice. An organisation's labels are in no list here.
  private func replaceLabels(of issue: Issue, with names: [String], _ editor: IssueEditor) throws -> Issue {
    func put(_ names: [String]) throws -> [String] {
      let reply = try editor.write(
        "PUT", "issues/\(issue.number)/labels", ["labels": .array(names.map(JSON.string))])
      return reply.elements.compactMap { $0.line("name") }
    }
    let taken = try put(names)
    let missing = names.without(taken)
    if !missing.isEmpty {
      let known = try editor.reader.wholeList("labels").compactMap { $0.line("name") }.keyed(by: \.folded)
      for name in missing where known[name.folded] == nil {
        _ = try editor.write("POST", "labels", ["name": .string(name), "color": .string(Self.newLabelColor)])
      }
      _ = try put(taken + missing.map { known[$0.folded] ?? $0 })
    }
    return try editor.reader.issue(issue.number)
  }

  private static func isStateLabel(_ name: String) -> Bool { name.folded == abandonedLabel }
}
