import TransitBase
import TransitJSON
import TransitModel

/// One task as another tracker has it: fields by their own names, and what had to be done to read it.
struct Record {
  /// What a field can mean to us.
  enum Role: Hashable {
    case id, name, description, status, type, project, created, changed, completed, comments
    case plan(Plan.Field)

    static let all: [Role] =
      [.id, .name, .description, .status, .type, .project, .created, .changed, .completed, .comments]
      + Plan.Field.allCases.map(plan)

    /// What messages and metadata call it.
    var noun: String { if case .plan(let field) = self { field.key } else { "\(self)" } }

    var field: Plan.Field? { if case .plan(let field) = self { field } else { nil } }

    /// Whether several columns may each hold a part of it.
    var isList: Bool { self == .comments || field?.kind.isList == true }

    var isDate: Bool {
      if case .day = field?.kind { return true }
      return [.created, .changed, .completed].contains(self)
    }

    /// The names under which trackers and spreadsheets keep it, the surest first, in lower case and without signs.
    var names: [String] {
      switch self {
      case .id: ["issuekey", "id", "key", "number", "issueid", "taskid", "ticket"]
      case .name: ["title", "name", "summary", "subject", "taskname", "task"]
      case .description: ["description", "body", "details", "notes"]
      case .status: ["status", "state"]
      case .type: ["type", "issuetype", "kind"]
      case .project: ["projectname", "project"]
      case .plan(let field): field.descriptor.importNames
      case .created: ["created", "createdat", "createddate", "creationdate", "entry"]
      case .changed: ["statuschanged", "laststatuschangedate"]
      case .completed:
        ["completed", "completedat", "completeddate", "completiondate", "closedat", "closed", "resolved"]
      case .comments: ["comments", "comment", "annotations"]
      }
    }

    static let byName = Dictionary(all.flatMap { role in role.names.map { ($0, role) } }) { first, _ in
      first
    }
  }

  /// The names of a field that says when a record was last touched. That is no role: it only stands in for a missing time.
  static let touchNames = ["updated", "updatedat", "updateddate", "modified"]

  /// Where it is in the source: a line, or a file.
  let place: String
  /// Those that no role takes end up as metadata.
  private(set) var fields: [(key: String, name: String, value: JSON)] = []
  /// Values that a format's reader has worked out, which come before any field.
  var given: [Role: JSON] = [:]
  var metadata = Metadata()
  /// For one of our own.
  var identity: (uuid: UUID, number: TaskNumber?)?
  /// A project to create as it was, should it be missing.
  var project: Project?
  var repairs: [String] = []

  init(at place: String, fields: [(key: String, value: JSON)]) {
    self.place = place
    self.fields = fields.map { ($0, Self.plainName($0), $1) }
  }

  static func plainName(_ key: String) -> String {
    String(utf8: key.utf8.filter { $0.isLetter || $0.isDigit || $0 >= 0x80 }.map(\.lowercased))
  }

  subscript(key: String) -> JSON? { fields.first { $0.key == key }?.value.unlessEmpty }

  @discardableResult
  mutating func remove(_ key: String) -> JSON? {
    fields.firstIndex { $0.key == key }.flatMap { fields.remove(at: $0).value.unlessEmpty }
  }

  func value(for role: Role) -> JSON? { given[role] ?? position(of: role).map { fields[$0].value } }

  /// Takes a role's field out of those that are left over.
  mutating func take(_ role: Role) -> (key: String, value: JSON)? {
    if let value = given.removeValue(forKey: role) { return value.unlessEmpty.map { (role.noun, $0) } }
    return position(of: role).map { fields.remove(at: $0) }.map { ($0.key, $0.value) }
  }

  /// Keeps a value that has no place of its own, or that lost something on its way there.
  mutating func keep(_ value: JSON, as key: String) {
    let stem = "import." + key.excerpt(200)
    let free = (1...).lazy.map { $0 == 1 ? stem : "\(stem).\($0)" }.first { metadata[$0] == nil }
    metadata[free ?? stem] = value.plainText
  }

  private func position(of role: Role) -> Int? {
    role.names.lazy.compactMap { name in fields.firstIndex { $0.name == name && $0.value.unlessEmpty != nil }
    }.first
  }
}

extension JSON {
  var unlessEmpty: JSON? { string?.isBlank ?? members?.isEmpty ?? elements.isEmpty ? nil : self }

  /// Text as it is, and anything else as JSON.
  var plainText: String { string ?? String(utf8: encoded()) }

  /// A label, person or milestone, which some trackers give as an object.
  var nameText: String {
    (["login", "title", "name"].lazy.compactMap { self[$0]?.unlessEmpty }.first ?? self).plainText
  }
}
