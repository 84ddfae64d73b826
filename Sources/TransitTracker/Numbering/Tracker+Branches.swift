import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Tracker {
  /// Whether any branch, local or remote-tracking, has a task at a path.
  func isOnAnyBranch(_ uuid: UUID, at path: String) throws -> Bool {
    let repository = try repository()
    return try repository.objects(at: pathInRepository(path), on: repository.branches()).map(\.id).uniqued()
      .contains {
        TaskFile.salvageIdentity(from: try read(blob: $0, at: path)).uuids.contains(uuid)
      }
  }

  /// The highest number that any tracker in the repository uses on any branch.
  func highestNumberOnAnyBranch() throws -> Int {
    let repository = try repository()
    let branches = try repository.branches()
    let trackers = try repository.trackedFiles(endingIn: Path.join(Layout.folderName, Layout.config)).map(
      Path.parent)
    let folders = (try trackers.map { Path.join($0, Layout.tasks) } + [pathInRepository(Layout.tasks)])
      .uniqued()
    let context = TaskFile.Context(zone: surroundings.zone)
    var highest = 0
    for file in try folders.flatMap({ try taskFiles(in: $0, on: branches) }).uniqued() {
      let bytes = try read(blob: file.id, at: Path.join(Layout.tasks, file.path))
      let numbers: [TaskNumber?]
      do {
        numbers = [try TaskFile(bytes: bytes, context: context).task.number]
      } catch {
        numbers = BrokenFile.identity(of: bytes, at: file.path).numbers
      }
      highest = max(highest, numbers.compactMap { $0?.value }.max() ?? 0)
    }
    return highest
  }

  private struct CommittedFile: Hashable {
    let path: String
    let id: ObjectID
  }

  private func taskFiles(in folder: String, on branches: [Repository.Branch]) throws -> [CommittedFile] {
    let repository = try repository()
    return try repository.objects(at: folder, on: branches).map(\.id).uniqued().flatMap { tree in
      try repository.files(in: tree).filter { $1.isRegularFile && Layout.isMarkdown(Path.name(of: $0.text)) }
        .map { CommittedFile(path: $0.text, id: $1.id) }
    }
  }

  func isCommitted(_ path: String) throws -> Bool {
    try repository().committedEntry(at: pathInRepository(path)) != nil
  }
}
