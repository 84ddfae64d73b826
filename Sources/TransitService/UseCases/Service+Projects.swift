import TransitModel

/// A project, and how many of its tasks are neither done nor abandoned.
package typealias CountedProject = (project: Project, activeCount: Int)

extension Service {
  /// Reads no task, and so counts none.
  package func projects() -> Reply<ProjectCatalog> {
    read { try $0.projects() }
  }

  package func projectList(includingArchived: Bool) -> Reply<[CountedProject]> {
    read { try $0.projectList(includingArchived: includingArchived) }
  }

  package func project(_ reference: ProjectReference) -> Reply<CountedProject> {
    read { workspace in
      let project = try workspace.projects().find(reference)
      return (project, try workspace.activeCount(of: project))
    }
  }

  package func addProject(_ fields: ProjectEdit) -> Reply<Project> {
    write { try $0.addProject(fields) }
  }

  package func editProject(_ reference: ProjectReference, _ edit: ProjectEdit) -> Reply<
    (before: Project, after: CountedProject)
  > {
    write { workspace in
      let (before, after) = try workspace.editProject(reference, edit)
      return (before, (after, try workspace.activeCount(of: after)))
    }
  }
}
