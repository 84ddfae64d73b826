import TransitBase
import TransitJSON
import TransitModel

/// An issue, with its text as a task's file can hold it.
struct Issue {
  var id = 0
  var number = 0
  var url = ""
  var title = ""
  /// Without markers.
  var body = ""
  /// The tasks that the markers in its body name. Anyone can write one.
  var markedTasks: [UUID] = []
  var state = IssueState.open
  var labels: [String] = []
  /// Those that stand for a part of its state, on a host that has no other place for that.
  var stateLabels: [String] = []
  var assignees: [String] = []
  var milestone = ""
  var commentCount = 0
  var created = Timestamp(seconds: 0)
  var updated = Timestamp(seconds: 0)
  var closed: Timestamp?

  /// Tells it from an issue with the same number in a repository that was made anew.
  var identity: Digest { Digest(of: "\(id) \(number) \(created)") }
}

extension Issue {
  /// Reads the keys that all hosts share. Nil for something that is no issue.
  init?(_ json: JSON) {
    guard let id = json["id"]?.integer, let number = json["number"]?.integer, number > 0,
      let address = json["html_url"]?.string.flatMap(WebAddress.init), address.path.hasSuffix("/\(number)"),
      let created = json.time("created_at"), let updated = json.time("updated_at")
    else { return nil }
    let text = Marker.splitIssue(json.text("body"))
    self.init(
      id: id, number: number, url: address.origin + address.path, title: json.line("title") ?? "(no title)",
      body: text.body, markedTasks: text.tasks, state: json["state"]?.string == "closed" ? .done : .open,
      labels: json["labels"]?.elements.compactMap { $0.line("name") } ?? [],
      assignees: json["assignees"]?.elements.compactMap { $0.line("login") } ?? [],
      milestone: json["milestone"]?.line("title") ?? "", commentCount: json["comments"]?.integer ?? 0,
      created: created, updated: updated, closed: json.time("closed_at"))
  }
}

struct IssueComment {
  let id: Int
  /// Nil on a pull request, for some hosts.
  let issueNumber: Int?
  /// The account that posted it.
  let account: String
  let created: Timestamp
  let updated: Timestamp
  /// Without what Transit adds when it posts one.
  let text: String
  let marker: Marker.Comment?

  init?(_ json: JSON) {
    guard let id = json["id"]?.integer, let created = json.time("created_at") else { return nil }
    let parts = Marker.splitComment(json.text("body"))
    self.id = id
    issueNumber = json["issue_url"]?.string.flatMap(IssueLink.number(inURL:))
    // Gitea keeps the author of a migrated comment apart. Both hosts call a deleted account this.
    account = json.line("original_author") ?? json["user"]?.line("login") ?? "ghost"
    self.created = created
    updated = json.time("updated_at") ?? created
    text = parts.text.isBlank ? "(no text)" : parts.text
    marker = parts.marker
  }
}

extension JSON {
  fileprivate func time(_ key: String) -> Timestamp? { self[key]?.string.flatMap { Timestamp($0, in: .utc) } }

  /// A browser sends its line ends as CR LF. No text file holds a NUL.
  fileprivate func text(_ key: String) -> String {
    let lines = (self[key]?.string ?? "").lines.map { $0.utf8.dropLast($0.utf8.last == 0x0D ? 1 : 0) }
    let bytes = lines.joined(separator: [0x0A]).filter { $0 != 0 }.map { $0 == 0x0D ? 0x0A : $0 }
    return String(utf8: bytes).trimmed
  }

  /// Nil if it is blank.
  func line(_ key: String) -> String? {
    let line = text(key).split(whereSeparator: \.isNewline).joined(separator: " ").withoutSpaceAround
    return line.isEmpty ? nil : String(line.prefix(Limits.nameCharacters))
  }
}
