import TransitBase
import TransitGit
import TransitModel
import TransitSystem

/// What a scan has shown of the tasks' files, so that a write need not look at all of them again.
///
/// A task in the file that is named for its number shares that number with no other such task. So a write reads only its
/// own file and the few that are otherwise. That holds until a file comes or goes, or a commit changes a task, by any hand but
/// Transit's. Only the holder of the tracker's lock uses it, and whatever goes wrong with it, the files are scanned instead.
final class Inventory {
  private struct Record: Equatable {
    /// At HEAD.
    var tasksTreeID: String
    var folders: [FolderNames] = []
    /// The files that may be anything but a task under its number's name, now or once an edit is thrown away.
    var pathsToReread: [String] = []
  }

  /// Where there are more, a scan is quicker than reading each.
  private static let mostToReread = 200

  private let workspace: Workspace
  private let cache: TaskCache
  private lazy var storedRecord = read()
  private lazy var record = storedRecord

  init?(of workspace: Workspace) {
    guard let cache = workspace.cache else { return nil }
    self.workspace = workspace
    self.cache = cache
  }

  /// A scan of those few files and of one more. Where that could miss something, a scan of all, which renews the record.
  func scan(including path: String?, of snapshot: Snapshot) throws -> TaskScan {
    guard let partial = Result(catching: { try partialScan(including: path, of: snapshot) }).success ?? nil
    else {
      return try renewingScan(of: snapshot)
    }
    for file in partial.broken { workspace.environment.listener.brokenFile(file.problem) }
    return partial
  }

  /// For a file that Transit has made, or renamed.
  func note(newFile path: String, replacing formerPath: String? = nil) {
    for toggled in [path, formerPath].compactMap({ $0 }) {
      guard let place = record?.folders.firstIndex(where: { $0.path == Path.parent(of: toggled) }) else {
        record = nil
        return
      }
      record?.folders[place].toggle(Path.name(of: toggled))
    }
    record?.pathsToReread.append(path)
  }

  /// For a commit of Transit's. Its files may have had hand edits, so they are read once more.
  func note(_ commit: Repository.NewCommit, of paths: [String]) {
    guard let known = record?.tasksTreeID,
      Result(catching: { try tasksTreeID(in: commit.parent) }).success == known,
      let new = Result(catching: { try tasksTreeID(in: commit.id) }).success
    else { return }
    record?.tasksTreeID = new
    record?.pathsToReread += paths.filter { Layout.kind(of: $0) == .task }
  }

  func save() {
    guard record != storedRecord else { return }
    _ = Result {
      guard let record, Set(record.pathsToReread).count <= Self.mostToReread else {
        return try cache.folder.remove(name)
      }
      try cache.write(packed(record), as: name)
    }
  }

  private func renewingScan(of snapshot: Snapshot) throws -> TaskScan {
    record = nil
    // The names are taken first, so that a file which comes during the scan is noticed next time.
    let start = Result {
      Record(
        tasksTreeID: try tasksTreeID(in: head()),
        folders: try FolderNames.all(under: Layout.tasks, in: workspace.folder))
    }
    let scan = try snapshot.scan()
    guard var renewed = start.success, scan.notes.isEmpty, scan.sharedUUIDs.isEmpty,
      case let misplaced = scan.pathsNotNamedForTheirTasks, misplaced.count <= Self.mostToReread,
      let edited = Result(catching: editedPaths).success
    else { return scan }
    renewed.pathsToReread = misplaced + edited
    record = renewed
    return scan
  }

  private func partialScan(including path: String?, of snapshot: Snapshot) throws -> TaskScan? {
    guard var current = record, try current.tasksTreeID == tasksTreeID(in: head()) else { return nil }
    for place in current.folders.indices {
      guard try current.folders[place].confirm(in: workspace.folder) else { return nil }
    }
    let paths = PathSet(current.pathsToReread + [path].compactMap { $0 }).sorted()
    let scan = try TaskScanner(snapshot: snapshot, tests: []).read(only: paths)
    guard scan.notes.isEmpty else { return nil }
    current.pathsToReread = scan.pathsNotNamedForTheirTasks
    for stored in scan.tasks {
      guard let committed = try committedBytes(at: stored.path), try committed != snapshot.read(stored.path)
      else { continue }
      // A UUID that was changed by hand may be another task's.
      guard BrokenFile.identity(of: committed, at: stored.path).uuids.contains(stored.task.uuid) else {
        return nil
      }
      current.pathsToReread.append(stored.path)
    }
    record = current
    return scan
  }

  private func editedPaths() throws -> [String] {
    try workspace.uncommittedPaths().filter { try Layout.kind(of: $0) == .task && workspace.isCommitted($0) }
  }

  private func committedBytes(at path: String) throws -> [UInt8]? {
    try head().flatMap {
      try workspace.repository().objects.file(at: workspace.pathInRepository(path), in: $0)
    }
  }

  private func head() throws -> ObjectID? { try workspace.repository().objects.resolve("HEAD") }

  private func tasksTreeID(in commit: ObjectID?) throws -> String {
    let objects = try workspace.repository().objects
    let entry = try commit.flatMap {
      try objects.entry(at: workspace.pathInRepository(Layout.tasks), in: objects.tree(of: $0))
    }
    return entry?.id.description ?? ""
  }

  private var name: String { "inventory-\(UUID.derived(from: workspace.root))" }

  private func packed(_ record: Record) -> [UInt8] {
    var packer = Packer()
    packer.put(text: record.tasksTreeID)
    packer.put(record.folders.count)
    for folder in record.folders { folder.pack(into: &packer) }
    for path in record.pathsToReread.uniqued() { packer.put(text: path) }
    return packer.bytes
  }

  private func read() -> Record? {
    cache.read(name)?.withUnsafeBytes { bytes in
      var unpacker = Unpacker(bytes)
      guard let tree = unpacker.takeText(),
        let count = unpacker.take(Int.self)
      else { return nil }
      var record = Record(tasksTreeID: tree)
      record.folders = (0..<count).compactMap { _ in FolderNames(from: &unpacker) }
      while let path = unpacker.takeText() { record.pathsToReread.append(path) }
      return record
    }
  }
}

extension TaskScan {
  fileprivate var pathsNotNamedForTheirTasks: [String] {
    tasks.filter { $0.task.number.map(Layout.path(for:)) != $0.path }.map(\.path) + broken.map(\.path)
  }
}
