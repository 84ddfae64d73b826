import TransitJSON
import TransitModel

struct GitHub: HostAdapter {
  let parameters: HostParameters

  /// An Enterprise Server refuses a version of the API that is newer than itself.
  init(isEnterpriseServer: Bool) {
    let version = isEnterpriseServer ? "2022-11-28" : "2026-03-10"
    parameters = HostParameters(
      headers: ["Accept: application/vnd.github+json", "X-GitHub-Api-Version: " + version],
      firstPageQuery: "per_page=100", issuesQuery: "state=all", milestoneKey: "number", noMilestone: .null,
      writeSpacing: 1000, longestTitle: 256, longestText: 65_536)
  }

  func complete(_ issue: inout Issue, from json: JSON) {
    if issue.state == .done, ["not_planned", "duplicate"].contains(json["state_reason"]?.string) {
      issue.state = .abandoned
    }
  }

  func queryAfter(_ query: String, itemCount: Int, total: Int?) -> String? { nil }

  func setLabels(_ names: [String], of issue: Issue, with editor: IssueEditor) throws -> Issue {
    try editor.patch(issue, ["labels": .array(names.map(JSON.string))])
  }

  func setAssignees(_ logins: [String], of issue: Issue, with editor: IssueEditor) throws -> Issue {
    try editor.patch(issue, ["assignees": .array(logins.map(JSON.string))])
  }

  /// A reason counts only when the state changes, so another one needs the issue to be opened first.
  func setState(_ state: IssueState, of issue: Issue, with editor: IssueEditor) throws -> Issue {
    let opened =
      try issue.state == .open ? issue : editor.patch(issue, ["state": "open", "state_reason": "reopened"])
    if state == .open { return opened }
    return try editor.patch(
      opened, ["state": "closed", "state_reason": state == .done ? "completed" : "not_planned"])
  }
}
