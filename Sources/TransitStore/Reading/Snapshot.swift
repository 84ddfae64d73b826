import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Workspace {
  /// Reads every project, and warns of each file that is not one.
  package func projects() throws -> ProjectCatalog {
    guard let directory = try unlessMissing({ try folder.folder(Layout.projects) }) else {
      return ProjectCatalog([])
    }
    var projects: [Project] = []
    var problems: [String: Problem] = [:]
    for name in try directory.entries().map(\.name).sorted()
    where Layout.kind(of: Path.join(Layout.projects, name)) == .project {
      let key = Layout.stem(of: name)
      do {
        projects.append(
          try ProjectFile(bytes: directory.read(name, limit: Limits.fileBytes), key: key).project)
      } catch {
        let problem = Problem(error).at(display(Layout.path(forProject: key)))
        problems[key] = problem
        environment.listener.brokenFile(problem)
      }
    }
    return ProjectCatalog(projects, problems: problems)
  }

  /// The readable projects, each with how many of its tasks are neither done nor abandoned.
  package func projectList(includingArchived: Bool) throws -> [(project: Project, activeCount: Int)] {
    let scan = try scan()
    let counts = scan.tasks.map(\.task).activeCounts
    let readable = scan.projects.all.filter { scan.projects.problems[$0.key] == nil }
    // An empty answer would claim that there are no projects.
    if readable.isEmpty, let key = scan.projects.all.first?.key, let problem = scan.projects.problems[key] {
      throw problem.refusal
    }
    return readable.filter { includingArchived || !$0.isArchived }.map { ($0, counts[$0.key] ?? 0) }
  }

  package func activeCount(of project: Project) throws -> Int {
    try projectList(includingArchived: true).first { $0.project.key == project.key }?.activeCount ?? 0
  }

  /// Where a new task goes when no project is named.
  package func standardProject(in projects: ProjectCatalog) throws -> Project {
    try projects.standard(remoteURLs: remoteURLs(for: projects), configured: settings()[.project])
  }

  /// Git is asked only if some project names a repository.
  func remoteURLs(for projects: ProjectCatalog) throws -> [String] {
    guard projects.active.contains(where: { $0.repository != nil }) else { return [] }
    // The user may stand in a code repository whose tasks are kept elsewhere.
    return try [GitConfig(Git(in: environment.workingDirectory)), settings().config].flatMap {
      $0.remotes.map(\.url)
    }
  }
}
