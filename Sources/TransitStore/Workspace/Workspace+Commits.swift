import TransitBase
import TransitFormat

extension Workspace {
  /// A claim fetches branches to here, since moving `origin/main` behind the user's back would weaken `--force-with-lease`.
  package static let fetchedBranchesPrefix = "refs/transit/seen"
  /// Whether any branch, local or remote-tracking, has a task at a path.
  func isOnAnyBranch(_ uuid: UUID, at path: String) throws -> Bool {
    let repository = try repository()
    return try repository.objects(at: pathInRepository(path), on: repository.branches()).map(\.id).uniqued()
      .contains {
        TaskFile.salvageIdentity(from: try read(blob: $0, at: path)).uuids.contains(uuid)
      }
  }

  func isCommitted(_ path: String) throws -> Bool {
    try repository().committedEntry(at: pathInRepository(path)) != nil
  }
}
