import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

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

  package func isCommitted(_ path: String) throws -> Bool {
    try repository().committedEntry(at: pathInRepository(path)) != nil
  }

  func isIgnored(_ path: String) throws -> Bool {
    try repositoryIfAny()?.ignored(among: [pathInRepository(path)]).isEmpty == false
  }

  /// A committed file's bytes as a checkout would give them.
  package func read(blob: ObjectID, at path: String) throws -> [UInt8] {
    try storedText.get().read(blob, at: pathInRepository(path))
  }

  /// Many at once, by their paths in the repository.
  package func read(blobs: [(blob: ObjectID, path: String)]) throws -> [[UInt8]] {
    try storedText.get().read(blobs)
  }

  /// The task in each blob; nil where it holds none that can be read.
  package func tasks(in files: [(blob: ObjectID, path: String)], projects: ProjectCatalog?) throws
    -> [ObjectID: Task?]
  {
    let distinct = Array(files.keyed(by: \.blob).values)
    if distinct.isEmpty { return [:] }
    let contents = try read(blobs: distinct)
    let tasks = contents.indices.parallelMapInRuns { [zone = environment.zone] in
      TaskFile(committed: contents[$0], zone: zone, projects: projects)?.task
    }
    return Dictionary(uniqueKeysWithValues: zip(distinct.map(\.blob), tasks))
  }

  package func write(blob bytes: [UInt8], at path: String) throws -> ObjectID {
    try storedText.get().write(bytes, at: pathInRepository(path))
  }

  package func readable(task bytes: [UInt8], projects: ProjectCatalog?) -> TaskFile? {
    TaskFile(committed: bytes, zone: environment.zone, projects: projects)
  }
}
