import TransitBase
import TransitFormat
import TransitSystem

/// What git runs to merge one file of a tracker. The three versions are files, and the result replaces ours.
package struct MergeDriver {
  private let files: [String]
  private let path: String
  private let environment: Environment

  /// - Parameter path: The file's path in the repository, whose top is the working directory.
  package init(base: String, ours: String, theirs: String, path: String, environment: Environment) {
    files = [base, ours, theirs].map { Path.join(environment.workingDirectory, $0) }
    self.path = path
    self.environment = environment
  }

  package func run() throws -> [MergeLoss] {
    let contents = try files.map { try Path.read($0, limit: Limits.fileBytes) }
    guard let (workspace, inner) = try locate() else {
      let merge = FileMerge(
        base: contents[0].isEmpty ? nil : contents[0], ours: contents[1], theirs: contents[2],
        zone: environment.zone)
      return try finish(merge, consulting: nil) { $0 }
    }
    let repository = try workspace.repository()
    try repository.useLibGit2()
    let blobs = try repository.writeBlobs(ofFiles: files)
    let versions = VersionMerger.Versions(
      base: contents[0].isEmpty ? nil : blobs[0], ours: blobs[1], theirs: blobs[2])
    let merger = VersionMerger(for: [inner], between: repository.incomingCommits, in: workspace)
    // Git hands over and takes back what it stores, which a filter may have made unreadable.
    return try finish(
      merger.fileMerge(of: versions, at: inner), consulting: merger.records(of: versions, at: inner)
    ) {
      try repository.objects.blob(workspace.write(blob: $0, at: inner))
    }
  }

  /// Nil where there is no tracker to consult. The rules that need no history still hold then.
  private func locate() throws -> (workspace: Workspace, path: String)? {
    let ancestors = Path.ancestors(of: Path.join(environment.workingDirectory, path))
    guard let folder = ancestors.first(where: { Path.name(of: $0) == Layout.folderName }),
      let inner = Path.relative(Path.join(environment.workingDirectory, path), to: folder)
    else { return nil }
    // A tracker does not open while its config.yml is in conflict, or before git has checked it out.
    guard
      let workspace = Result(catching: {
        try Workspace(root: Path.parent(of: folder), environment: environment)
      }).success
    else { return nil }
    return try workspace.repositoryIfAny().map { _ in (workspace, inner) }
  }

  private func finish(
    _ merge: FileMerge, consulting records: (any MergeRecords)?, storing store: ([UInt8]) throws -> [UInt8]
  ) throws -> [MergeLoss] {
    switch try merge.outcome(as: Layout.kind(inRepository: path), consulting: records) {
    case .merged(let bytes, let losses):
      try Path.write(store(bytes), to: files[1])
      return losses
    case .differentTasks:
      try Path.write(merge.sideBySide(), to: files[1])
      throw TransitError(
        .invalidFile, "\(path) is a different task on each side.",
        remedy: "Separate them: \(.fix)")
    case .conflict:
      throw TransitError(
        .invalidFile, "\(path) was changed on both sides, and cannot be merged field by field.",
        remedy: "Resolve the conflict in an editor.")
    }
  }
}
