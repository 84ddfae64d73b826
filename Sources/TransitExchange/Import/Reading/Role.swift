import TransitBase
import TransitModel

/// What a record's field can mean to us.
enum Role: Hashable {
  case id, name, description, status, type, project, created, changed, completed, comments
  case plan(Plan.Field)
  /// The tasks that wait for this one.
  case blocks
  // These only help with the status and its times, and are kept in metadata.
  case updated, resolution, category, tick

  /// Those that `--map` can name.
  static let targets: [Role] =
    [.id, .name, .description, .status, .type, .project, .created, .changed, .completed, .comments, .blocks]
    + Plan.Field.allCases.map(plan)
  static let hints: [Role] = [.updated, .resolution, .category, .tick]

  /// What messages and metadata call it.
  var noun: String { if case .plan(let field) = self { field.key } else { "\(self)" } }

  var field: Plan.Field? { if case .plan(let field) = self { field } else { nil } }

  /// Whether several columns may each hold a part of it.
  var isList: Bool { self == .comments || self == .blocks || field?.kind.isList == true }

  var isDate: Bool {
    if case .day = field?.kind { return true }
    return [.created, .changed, .completed, .updated].contains(self)
  }

  /// The names under which any tracker or spreadsheet may keep it, the surest first, as `plainName` gives them.
  var usualNames: [String] {
    switch self {
    case .id: ["issuekey", "id", "key", "number", "issueid", "taskid", "ticket"]
    case .name: ["title", "name", "summary", "subject", "taskname", "task"]
    case .description: ["description", "body", "details", "notes"]
    case .status: ["status", "state"]
    case .type: ["issuetype", "type", "kind"]
    case .project: ["projectname", "project"]
    case .plan(let field): field.descriptor.importNames
    case .created: ["created", "createdat", "createddate", "creationdate", "entry"]
    case .changed: ["statuschanged", "laststatuschangedate"]
    case .completed:
      ["completed", "completedat", "completeddate", "completiondate", "closedat", "closed", "resolved"]
    case .comments: ["comments", "comment", "annotations"]
    case .blocks: ["blocks", "blocking"]
    case .updated: ["updated", "updatedat", "updateddate", "modified"]
    case .resolution: ["resolution"]
    case .category: ["statuscategory"]
    case .tick: ["done"]
    }
  }
}

extension String {
  /// The form in which headers and other trackers' words are compared: letters and digits alone, in lower case.
  var plainName: String {
    guard isASCII else { return folded.filter { $0.isLetter || $0.isNumber } }
    return String(utf8: utf8.filter { $0.isLetter || $0.isDigit }.map(\.lowercased))
  }
}
