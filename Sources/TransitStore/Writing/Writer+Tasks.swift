import TransitBase
import TransitFormat
import TransitModel

extension Workspace {
  /// Creates a task from the fields of an edit. It is on disk before any number is asked for.
  package func add(_ fields: TaskEdit) throws -> TaskDetail {
    let projects = try projects()
    let (provisional, counterTip) = try locked {
      try repository().prepareToSwap()
      let tip = try counter(remote: nil).log.tip()
      return (try writeProvisional(fields, projects: projects), tip)
    }
    let uuid = provisional.task.uuid
    let numbered = giveNumbersIfPossible(on: .adding(uuid, counterTip: counterTip)).first {
      $0.change.after.uuid == uuid
    }
    return try locked {
      // Where this command did not number it, another may have.
      let (task, path) = try numbered.map { ($0.change.after, $0.path) } ?? current(uuid)
      let attachments = try Attachments(of: [(task, path)], in: self)
      commit(
        [provisional.path, path] + attachments.committablePaths(),
        message: CommitMessage([TaskChange(before: nil, after: task)]))
      return detail(of: task, at: path, projects: projects)
    }
  }

  private func current(_ uuid: UUID) throws -> (task: Task, path: String) {
    let scan = try scan()
    let stored = try find(TaskReference(uuid), in: scan)
    return (try file(of: stored, projects: scan.projects).task, stored.path)
  }

  private func writeProvisional(_ fields: TaskEdit, projects: ProjectCatalog) throws -> StoredTask {
    try projects.requireAny()
    let now = environment.now
    let project = try fields.project.map(projects.find) ?? standardProject(in: projects)
    var task = Task(uuid: .random(), name: "", type: .standard, project: project.key, created: now)
    task = try fields.applied(to: task, projects: projects, at: now) { try self.task($0).task.summary }
    task.name = try Valid.name(task.name, of: "task")
    let path = Layout.path(for: task.summary)
    let file = try refusing(at: Layout.tasks) { try TaskFile(task, context: context(projects)) }
    try save([FileWrite(path: path, bytes: file.bytes, replacing: nil)])
    if project.isArchived {
      warn("The project \(project.name.quoted) is archived, so the board will not show this task.")
    }
    return StoredTask(task, path: path)
  }
}
