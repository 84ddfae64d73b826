import TransitBase

/// What a front end asks to change in a task. A field left nil stays as it is.
package struct TaskEdit: Sendable {
  package var name: String?
  package var description: String?
  package var type: TaskType?
  package var project: ProjectReference?
  package var status: Status?
  /// The status that the task must have for the edit to make sense.
  package var requiredStatus: Status?
  /// The same for each of several tasks, by its UUID.
  package var requiredStatuses: [UUID: Status] = [:]
  /// The task as the caller read it. The edit is refused if a field that it sets has changed since.
  package var expectedRevision: TaskRevision?
  /// A nil value removes the key.
  package var metadata: [(key: String, value: String?)] = []
  package var plan = PlanEdit()
  package var checklist = ChecklistEdit()
  /// Metadata keys to remove. One that the task lacks may name a planning field, or one item of it: `label=ui`.
  package var unset: [String] = []
  package var comment: String?
  /// The comment's author. For nil, the service puts in the git user.
  package var author: String?
  package var isByAgent = false

  package init(status: Status? = nil) { self.status = status }

  /// Takes an abandoned task back to an idea.
  package static var restore: TaskEdit {
    var edit = TaskEdit(status: .idea)
    edit.requiredStatus = .abandoned
    return edit
  }

  private var fieldsSet: [TaskField] {
    let fixed: [(field: TaskField, isSet: Bool)] = [
      (.status, status != nil), (.name, name != nil), (.type, type != nil), (.project, project != nil),
      (.description, description != nil || !checklist.isEmpty),
    ]
    return fixed.filter(\.isSet).map(\.field) + Plan.Field.allCases.filter(plan.touches).map(TaskField.plan)
      + metadata.map { .metadata($0.value == nil ? $0.key : $0.key.trimmed) }
  }

  package func applied(
    to original: Task, projects: ProjectCatalog, at now: Timestamp,
    finding find: (TaskReference) throws -> TaskSummary
  ) throws -> Task {
    try expectedRevision?.requireUnchanged(fieldsSet, in: original)
    var task = original
    if let requiredStatus = requiredStatus ?? requiredStatuses[task.uuid], task.status != requiredStatus {
      throw TransitError(
        .invalidStatus, "\(task.handle) is \(task.status.rawValue), not \(requiredStatus.rawValue).",
        remedy:
          "To change its status anyway: \(.move(task: task.handle, to: (status ?? task.status).rawValue))"
      )
    }
    if let name { task.name = try Valid.name(name, of: "task") }
    if let description { task.description = description.trimmed }
    task.description = try checklist.applied(to: task)
    if let type { task.type = type }
    if let project { task.project = try projects.find(project).key }
    if let status { task.datedStatus = task.datedStatus.moved(to: status, at: now) }
    task.plan = try planEdit(for: task).applied(to: task.plan, finding: find)
    for key in unset { task.metadata[key] = nil }
    for (key, value) in metadata {
      task.metadata[value == nil ? key : try Valid.metadataKey(key)] = value
    }
    if let comment {
      let author = try Valid.name(author ?? "", of: "author")
      let text = try Valid.required(comment, called: "comment")
      task.comments.append(TaskComment(author: author, isAgent: isByAgent, created: now, text: text))
    }
    return task
  }

  /// For an edit that needs neither the description nor any other task.
  package func applied(to summary: TaskSummary, projects: ProjectCatalog, at now: Timestamp) throws
    -> TaskSummary
  {
    var task = Task(uuid: summary.uuid, name: "", type: summary.type, project: "", created: now)
    task.summary = summary
    return try applied(to: task, projects: projects, at: now) { reference in
      throw TransitError(.taskNotFound, "\(reference) was not found.", remedy: "")
    }.summary
  }

  private func planEdit(for task: Task) throws -> PlanEdit {
    var edit = plan
    for key in unset where task.metadata[key] == nil {
      let pair = key.cut(at: "=")
      guard let field = Plan.Field(named: pair?.before ?? key) else { continue }
      if let text = pair?.after.withoutSpaceAround {
        let isOneItem = task.plan[field].contains { $0.description.folded == text.folded }
        try edit.remove(isOneItem ? [text] : text.typedItems, from: field)
      } else {
        edit.clear(field)
      }
    }
    return edit
  }
}
