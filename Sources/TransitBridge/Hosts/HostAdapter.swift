import TransitJSON
import TransitModel

/// All that differs between hosts.
protocol HostAdapter {
  var parameters: HostParameters { get }

  /// Adds to an issue what only this host says of it, in its own way.
  func complete(_ issue: inout Issue, from json: JSON)

  /// The query for the page after this one, for a list whose answer has no `Link`.
  func queryAfter(_ query: String, itemCount: Int, total: Int?) -> String?

  // Each of these returns the issue as the host has it afterwards.
  func setLabels(_ names: [String], of issue: Issue, with editor: IssueEditor) throws -> Issue
  func setAssignees(_ logins: [String], of issue: Issue, with editor: IssueEditor) throws -> Issue
  func setState(_ state: IssueState, of issue: Issue, with editor: IssueEditor) throws -> Issue
}

/// The differences that are plain values.
struct HostParameters {
  var headers: [String] = []
  /// Asks for the first page, and the largest.
  let firstPageQuery: String
  /// Asks for all issues, the newest first.
  let issuesQuery: String
  /// The key of what names a milestone in a request, and the value that names none.
  let milestoneKey: String
  let noMilestone: JSON
  /// In milliseconds.
  var writeSpacing = 0
  /// In Unicode scalars.
  var longestTitle = Int.max
  var longestText = Int.max
}

extension Bridge {
  var adapter: any HostAdapter {
    switch kind {
    case .github: GitHub(isEnterpriseServer: isEnterpriseServer)
    case .gitea: Gitea()
    }
  }
}
