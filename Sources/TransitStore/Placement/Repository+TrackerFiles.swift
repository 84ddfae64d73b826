import TransitGit

extension Repository {
  /// Those of `uncommittedPaths` that Transit reads, such as tasks and projects.
  package func uncommittedTrackerFiles(under folder: String) throws -> [String] {
    try uncommittedPaths(under: folder).filter { Layout.kind(inRepository: $0) != .other }
  }
}
