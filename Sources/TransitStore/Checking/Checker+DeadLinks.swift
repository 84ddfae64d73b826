import TransitBase
import TransitFormat
import TransitMarkdown
import TransitModel
import TransitSystem

extension Checker {
  /// Links to files that are not there.
  func deadLinks() throws -> [Diagnosis] {
    try (onlyPath == nil ? snapshot.tasksWithLinks() : tasks).flatMap { stored in
      let file = try snapshot.file(of: stored)
      return try file.task.linkedPaths.uniqued().filter { try isDead($0, in: stored) }.map { link in
        let index = file.text.lines.firstIndex { Links(in: $0).paths.contains(link) || $0.hasSuffix(link) }
        let problem = Problem(
          line: (index ?? 0) + 1, "The link to \(link.quoted) points to a file that does not exist.",
          remedy: "Correct or remove the link. Its path is relative to this file's folder.")
        return try finding(.deadLink, .warning, in: stored, problem)
      }
    }
  }

  private func isDead(_ link: String, in stored: StoredTask) throws -> Bool {
    let folder = Path.parent(of: stored.path)
    if !link.hasPrefix("/"), let inTracker = Path.following(link, from: folder) {
      return !workspace.folder.contains(inTracker)
    }
    // Code moves on after a task is finished, and is not at hand on the tasks' own branch or in the hook's copy.
    guard !stored.task.status.isTerminal, workspace.ownBranch == nil, lastCommit.exists,
      let path = try Path.following(link, from: workspace.pathInRepository(folder))
    else { return false }
    let repository = try workspace.repository()
    return try !Path.exists(Path.join(repository.workTree, path))
      && repository.committedEntry(at: path) == nil
  }
}
