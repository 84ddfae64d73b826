import TransitFormat
import TransitModel

extension Tracker {
  /// Creates a task from the fields of an edit. It is on disk before any number is asked for.
  package func add(_ fields: TaskEdit) throws -> TaskDetail {
    let counterTip = try counter().log.tip()
    let provisional = try locked { try writeProvisional(fields) }
    var added = provisional
    do {
      added = try promote(newTask: (provisional.task.uuid, counterTip)) ?? provisional
    } catch {
      warn("The task has no number yet; it is \(provisional.task.handle) for now. \(TransitError(error))")
    }
    let projects = try projects()
    return try locked {
      // Another command may have numbered it since.
      if !folder.contains(added.path) { added = try find(TaskReference(added.task.uuid), in: scan()) }
      commit([added.path], message: CommitMessage([TaskChange(before: nil, after: added.task)]))
      return detail(of: added, projects: projects)
    }
  }

  private func writeProvisional(_ fields: TaskEdit) throws -> StoredTask {
    let projects = try projects()
    try projects.requireAny()
    let now = surroundings.now
    let project = try fields.project.map(projects.find) ?? standardProject(in: projects)
    var task = Task(uuid: .random(), name: "", type: .standard, project: project.key, created: now)
    task = try fields.applied(to: task, projects: projects, at: now)
    task.name = try Valid.name(task.name, of: "task")
    let path = Layout.path(for: task)
    let file = try refusing(at: Layout.tasks) { try TaskFile(task, context: context(projects)) }
    try save([FileWrite(path: path, bytes: file.bytes, replacing: nil)])
    if project.isArchived {
      warn("The project \(project.name.quoted) is archived, so the board will not show this task.")
    }
    return StoredTask(task: task, path: path)
  }
}
