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
    read { tracker in
      let project = try tracker.projects().find(reference)
      return (project, try tracker.activeCount(of: project))
    }
  }

  package func addProject(_ fields: ProjectEdit) -> Reply<Project> {
    write { try $0.addProject(fields) }
  }

  package func editProject(_ reference: ProjectReference, _ edit: ProjectEdit) -> Reply<
    (before: Project, after: CountedProject)
  > {
    write { tracker in
      let (before, after) = try tracker.editProject(reference, edit)
      return (before, (after, try tracker.activeCount(of: after)))
    }
  }
}
