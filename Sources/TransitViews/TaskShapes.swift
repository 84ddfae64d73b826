import TransitBase
import TransitJSON
import TransitModel

// The JSON for each of the tracker's values, shared by the operations and by `--json`.

extension JSON {
  package init(identity task: TaskSummary) {
    self = ["taskId": .string(task.uuid.description), "displayId": JSON(task.number?.value)]
  }

  package init(summary task: TaskSummary, project: Project) {
    let plan = task.plan
    let fields = Plan.Field.allCases.map { ($0.descriptor.jsonKey, JSON(plan[$0], kind: $0.kind)) }
    self = JSON(identity: task).adding([
      "name": .string(task.name),
      "status": .string(task.status.rawValue),
      "type": .string(task.type.rawValue),
      "projectId": .string(project.uuid.description),
      "projectName": .string(project.name),
      "completionDate": JSON(task.completed?.description),
      "lastStatusChangeDate": .string(task.datedStatus.changed.description),
    ]).adding(.object(fields + [("claim", task.claim.map { JSON($0) } ?? .null)]))
      .adding(["subtasks": JSON(task.subtasks), "checklist": JSON(task.checklist)])
  }

  private init(_ item: Checklist.Item) {
    self = ["number": .integer(item.number), "text": .string(item.text), "done": .bool(item.isTicked)]
  }

  private init(_ progress: Progress) {
    self = progress.isEmpty ? .null : ["done": .integer(progress.done), "total": .integer(progress.total)]
  }

  private init(_ values: [Plan.Value], kind: FieldKind) {
    let items: [JSON] = values.map { value in
      value.task?.reference.number.map { .integer($0.value) } ?? .string(value.description)
    }
    self = kind.isList ? .array(items) : items.first ?? .null
  }

  package init(summaries tasks: [TaskSummary], projects: ProjectCatalog) {
    self = .array(tasks.map { JSON(summary: $0, project: projects[$0.project]) })
  }

  package init(_ recommendations: [Recommendation], projects: ProjectCatalog) {
    self = .array(
      recommendations.map {
        JSON(summary: $0.task, project: projects[$0.task.project]).adding(["reason": .string($0.reason)])
      })
  }

  package init(_ detail: TaskDetail) {
    let task = detail.task
    self = JSON(summary: task.summary, project: detail.project).adding([
      "description": JSON(task.description.isEmpty ? nil : task.description),
      "metadata": .object(task.metadata.entries.map { ($0.key, .string($0.value)) }),
      "checklistItems": .array(Checklist(in: task.description).items.map { JSON($0) }),
      "comments": .array(task.comments.map { JSON($0) }),
      "creationDate": .string(task.created.description),
      "path": .string(detail.path),
      "revision": .string(TaskRevision(of: task).description),
    ])
  }

  /// Enough to show a link to a task.
  package init(link task: TaskSummary) {
    self = JSON(identity: task).adding(["name": .string(task.name), "status": .string(task.status.rawValue)])
  }

  package init(_ backlinks: Backlinks) {
    func list(_ tasks: [TaskSummary]) -> JSON { .array(tasks.map(JSON.init(link:))) }
    self = [
      "children": list(backlinks.subtasks), "blocks": list(backlinks.blocked),
      "mentionedBy": list(backlinks.mentioning),
    ]
  }

  package init(statusChange change: TaskChange) {
    self = JSON(identity: change.after.summary).adding([
      "previousStatus": JSON(change.before?.status.rawValue), "status": .string(change.after.status.rawValue),
    ])
  }

  init(_ claim: Claim) {
    self = [
      "holder": .string(claim.holder), "branch": JSON(claim.branch),
      "expiryDate": JSON(claim.isLease ? claim.time.description : nil),
      "status": JSON(claim.recordedStatus?.rawValue),
      "statusDate": JSON(claim.isLease ? nil : claim.time.description), "local": .bool(claim.isLocal),
    ]
  }

  package init(released claim: Claim?, on task: TaskSummary) {
    self = JSON(identity: task).adding(["released": claim.map { JSON($0) } ?? .null])
  }

  package init(_ comment: TaskComment) {
    self = [
      "authorName": .string(comment.author), "content": .string(comment.text),
      "creationDate": JSON(comment.created?.description), "isAgent": .bool(comment.isAgent),
    ]
  }

  package init(_ project: Project, activeCount: Int) {
    self = [
      "projectId": .string(project.uuid.description),
      "key": .string(project.key),
      "name": .string(project.name),
      "description": .string(project.description),
      "color": .string(project.color.description),
      "gitRepo": JSON(project.repository),
      "archived": .bool(project.isArchived),
      "activeTaskCount": .integer(activeCount),
    ]
  }

  package init(_ view: SavedView) {
    self = ["name": .string(view.name), "query": .string(view.query), "sort": JSON(view.sort)]
  }

  /// - Parameter limit: The most tasks to give of each column.
  package init(_ board: Board, limit: Int = .max) {
    let columns: [JSON] = board.columns.map { cards in
      [
        "name": .string(cards.column.name), "count": .integer(cards.tasks.count),
        "tasks": JSON(summaries: Array(cards.tasks.prefix(limit)), projects: board.projects),
      ]
    }
    self = [
      "columns": .array(columns), "olderCount": .integer(board.olderCount),
      "snoozedCount": .integer(board.snoozedCount),
    ]
  }

  package init(_ error: TransitError, wording: (Action) -> String = \.shellWords) {
    self = ["error": .string(error.code.rawValue), "hint": .string(error.message.text(wording: wording))]
  }
}
