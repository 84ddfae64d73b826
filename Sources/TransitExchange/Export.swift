import TransitBase
import TransitJSON
import TransitModel
import TransitViews

package enum ExportFormat: String, Keyword {
  case json, csv, markdown

  package static let noun = "export format"

  package func bytes(of tasks: [TaskDetail]) -> [UInt8] {
    switch self {
    case .json: JSON.array(tasks.map(Self.json)).encoded(indented: true) + [0x0A]
    case .csv: CSV.text(of: Self.rows(for: tasks))
    case .markdown: Array(Self.document(for: tasks).utf8)
    }
  }

  /// A Detail, with what another tracker needs to make the same task: exact times, and the whole project.
  private static func json(_ detail: TaskDetail) -> JSON {
    let exact = [
      "creationDate": detail.task.created.exact,
      "lastStatusChangeDate": detail.task.datedStatus.changed.exact,
    ]
    let fields = JSON(detail).removing("path", "claim", "revision", "checklistItems").members?.map {
      ($0, exact[$0].map(JSON.string) ?? $1)
    }
    let project = JSON(detail.project, activeCount: 0).removing("activeTaskCount")
    return JSON.object(fields ?? []).adding(["project": project])
  }

  private static func rows(for details: [TaskDetail]) -> [[String]] {
    let keys = details.flatMap(\.task.metadata.keys).uniqued()
    // Programs may read columns by place, so those of fields that came later are last.
    let early = Plan.Field.allCases.filter { $0 <= .blockedBy }
    let late = Plan.Field.allCases.dropFirst(early.count)
    let header =
      ["id", "name", "status", "type", "project"] + early.map(\.key)
      + ["created", "status_changed", "completed", "description", "comments", "uuid"]
      + keys.map { CSVReader.metadataPrefix + $0 } + late.map(\.key)
    let rows = details.map { detail -> [String] in
      let task = detail.task
      let head: [String?] = [
        task.number?.description, task.name, task.status.rawValue, task.type.rawValue, detail.project.name,
      ]
      let comments = task.comments.map { (byline(of: $0).map { $0 + ": " } ?? "") + $0.text }.joined(
        separator: "\n\n")
      let tail: [String?] = [
        task.created.description, task.datedStatus.changed.description, task.completed?.description,
        task.description, comments, task.uuid.description,
      ]
      return [
        head, early.map(task.plan.text), tail, keys.map { task.metadata[$0] }, late.map(task.plan.text),
      ].joined().map { $0 ?? "" }
    }
    return [header] + rows
  }

  private static func document(for details: [TaskDetail]) -> String {
    let groups = Dictionary(grouping: details, by: \.project.key)
    let blocks = details.map(\.project.key).uniqued().compactMap { groups[$0] }.flatMap { group in
      ["# " + group[0].project.name.markdownLiteral] + group.flatMap { section(for: $0.task) }
    }
    return blocks.map { $0 + "\n" }.joined(separator: "\n")
  }

  private static func section(for task: Task) -> [String] {
    let facts: [(String, String?)] =
      [("status", task.status.rawValue), ("type", task.type.rawValue)]
      + Plan.Field.allCases.map { ($0.key, task.plan.text(of: $0)) }
      + [("created", task.created.description), ("completed", task.completed?.description)]
      + task.metadata.shownEntries.map { ($0, $1) }
    let list = facts.compactMap { key, value in
      value.map { "- \(key.markdownLiteral): \($0.markdownLiteral)" }
    }
    // Inside a quote, a text's own headings and unclosed fences cannot swallow the tasks that follow.
    func quoted(_ text: String) -> String {
      text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map {
        $0.isEmpty ? ">" : "> " + String($0.unicodeScalars.filter { !$0.isControl || $0 == "\t" })
      }.joined(separator: "\n")
    }
    return ["## \(task.handle) \(task.name.markdownLiteral)", list.joined(separator: "\n")]
      + (task.description.isEmpty ? [] : [quoted(task.description)])
      + task.comments.flatMap { ["**\((byline(of: $0) ?? "Comment").markdownLiteral)**", quoted($0.text)] }
  }

  private static func byline(of comment: TaskComment) -> String? {
    comment.created.map { "\(comment.author)\(comment.agentMark), \($0)" }
  }
}
