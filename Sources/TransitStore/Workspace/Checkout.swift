import TransitBase
import TransitGit
import TransitModel

/// Where the caller stands. That may be a repository of code whose tasks are kept elsewhere.
package struct Checkout {
  let workspace: Workspace

  /// What a claim calls it.
  var id: String { UUID.derived(from: workspace.root).short }

  /// The repository around the working directory, which may or may not be the tracker's.
  package func repository() throws -> Repository? {
    try workspace.environment.repository(containing: workspace.environment.workingDirectory)
  }

  /// The branch on which the work is being done.
  package func branch() throws -> String? {
    let isOutsideAnyTracker = TrackerSearch.nearest(to: workspace.environment.workingDirectory) == nil
    let code = try isOutsideAnyTracker ? repository() : nil
    return try (code ?? workspace.repository()).currentBranch()
  }

  /// Where a new task goes when no project is named.
  package func standardProject(among projects: ProjectCatalog) throws -> Project {
    try projects.standard(remoteURLs: remoteURLs(for: projects), configured: workspace.settings()[.project])
  }

  /// The project that names this repository.
  func ownProject(among projects: ProjectCatalog) throws -> Project? {
    projects.owner(ofRemotes: try remoteURLs(for: projects))
  }

  /// Git is asked only if some project names a repository.
  private func remoteURLs(for projects: ProjectCatalog) throws -> [String] {
    guard projects.active.contains(where: { $0.repository != nil }) else { return [] }
    let own = try workspace.environment.gitConfig()
    return try (own.remotes + workspace.settings().config.remotes).map(\.url)
  }
}
