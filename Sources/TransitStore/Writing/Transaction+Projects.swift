import TransitBase
import TransitFormat
import TransitModel

extension Transaction {
  package func addProject(_ fields: ProjectEdit) throws -> Project {
    let project = try fields.newProject(uuid: .random(), among: snapshot.projects)
    let path = Layout.path(forProject: project.key)
    let file = try workspace.blamingChange(at: path) { try ProjectFile(project) }
    try save([FileWrite(path: path, bytes: file.bytes, replacing: nil)])
    commit([path], message: CommitMessage(project: project, before: nil))
    return project
  }

  package func editProject(_ reference: ProjectReference, _ edit: ProjectEdit) throws -> (
    before: Project, after: Project
  ) {
    let old = try snapshot.projects.find(reference)
    let (new, writes) = try rewriting(old, with: edit)
    try save(writes)
    if !writes.isEmpty { commit(writes.map(\.path), message: CommitMessage(project: new, before: old)) }
    return (old, new)
  }

  /// The edited project, and the writes that make it so.
  func rewriting(_ project: Project, with edit: ProjectEdit) throws -> (project: Project, writes: [FileWrite])
  {
    let path = Layout.path(forProject: project.key)
    let old = try ProjectFile(bytes: workspace.folder.read(path, limit: Limits.fileBytes), key: project.key)
    let new = try workspace.blamingChange(at: path) {
      try old.updated(to: edit.applied(to: old.project, among: snapshot.projects))
    }
    guard new.bytes != old.bytes else { return (new.project, []) }
    let renamed = old.project.name == new.project.name ? [] : try tasksNaming(old.project)
    return (new.project, [FileWrite(path: path, bytes: new.bytes, replacing: old.bytes)] + renamed)
  }

  /// A task written by hand may give its project by name. Before that name goes, it gets the key.
  private func tasksNaming(_ project: Project) throws -> [FileWrite] {
    let members = try snapshot.scan().tasks.filter {
      $0.task.project == project.key && $0.irregularFile == nil
    }
    return try members.compactMap { stored in
      let bytes = try workspace.folder.read(stored.path)
      let file = try TaskFile(bytes: bytes, context: TaskFile.Context(zone: workspace.environment.zone))
      guard file.task.project.folded == project.name.folded, project.name.folded != project.key.folded else {
        return nil
      }
      var task = file.task
      task.project = project.key
      return FileWrite(path: stored.path, bytes: try file.updated(to: task).bytes, replacing: bytes)
    }
  }
}
