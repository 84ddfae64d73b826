import TransitBase
import TransitGit
import TransitModel
import TransitSystem

/// What a scan has shown of the tasks' files, so that a write need not look at all of them again.
///
/// A task in the file that is named for its number shares that number with no other such task. So a write reads only its
/// own file and the few unusual ones. That holds until a file comes or goes, or a commit changes a task, by any hand but
/// Transit's. Only the holder of the tracker's lock uses it, and whatever goes wrong with it, the files are scanned instead.
final class Inventory {
  private struct Record: Equatable {
    /// Of the folder of tasks, at HEAD.
    var tree: String
    var folders: [FolderNames] = []
    /// The files that may be anything but a task under its number's name.
    var unusualPaths: [String] = []
  }

  /// Where there are more, a scan is quicker than reading each.
  private static let mostUnusual = 200

  private let workspace: Workspace
  private let cache: TaskCache
  private lazy var storedRecord = read()
  private lazy var record = storedRecord

  init?(of workspace: Workspace) {
    guard let cache = workspace.cache else { return nil }
    self.workspace = workspace
    self.cache = cache
  }

  /// A scan of the unusual files and of one more. Where that could miss something, a scan of all, which renews the record.
  func scan(including path: String?, of snapshot: Snapshot) throws -> TaskScan {
    if let partial = Result(catching: { try partialScan(including: path, of: snapshot) }).success ?? nil {
      for file in partial.broken { workspace.environment.listener.brokenFile(file.problem) }
      return partial
    }
    // The names are taken first, so that a file which comes during the scan is noticed next time.
    record =
      Result {
        Record(
          tree: try tree(in: workspace.repository().objects.resolve("HEAD")),
          folders: try FolderNames.all(under: Layout.tasks, in: workspace.folder))
      }.success
    var isRegular = false
    defer { if !isRegular { record = nil } }
    let whole = try snapshot.scan()
    isRegular = whole.notes.isEmpty && whole.sharedUUIDs.isEmpty
    record?.unusualPaths = whole.unusualPaths
    return whole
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
    record?.unusualPaths.append(path)
  }

  /// For a commit of Transit's. Its files may have had hand edits, so they are read once more.
  func note(_ commit: Repository.NewCommit, of paths: [String]) {
    guard let known = record?.tree, Result(catching: { try tree(in: commit.parent) }).success == known,
      let new = Result(catching: { try tree(in: commit.id) }).success
    else { return }
    record?.tree = new
    record?.unusualPaths += paths.filter { Layout.kind(of: $0) == .task }
  }

  func save() {
    guard record != storedRecord else { return }
    _ = Result {
      guard let record, record.unusualPaths.count <= Self.mostUnusual else {
        return try cache.folder.remove(name)
      }
      try cache.folder.writeDisposable(packed(record).withChecksum, to: name)
    }
  }

  private func partialScan(including path: String?, of snapshot: Snapshot) throws -> TaskScan? {
    guard var current = record, try current.tree == tree(in: workspace.repository().objects.resolve("HEAD"))
    else { return nil }
    for place in current.folders.indices {
      guard try current.folders[place].confirm(in: workspace.folder) else { return nil }
    }
    let paths = PathSet(current.unusualPaths + [path].compactMap { $0 }).sorted()
    let scan = try TaskScanner(snapshot: snapshot, tests: []).read(only: paths)
    guard scan.notes.isEmpty, try scan.tasks.allSatisfy(hasCommittedUUID) else {
      return nil
    }
    current.unusualPaths = scan.unusualPaths
    record = current
    return scan
  }

  /// A UUID that was changed by hand may be another task's.
  private func hasCommittedUUID(_ stored: StoredTask) throws -> Bool {
    let repository = try workspace.repository()
    guard let entry = try repository.committedEntry(at: workspace.pathInRepository(stored.path)) else {
      return true
    }
    return BrokenFile.identity(of: try repository.objects.blob(entry.id), at: stored.path).uuids.contains(
      stored.task.uuid)
  }

  private func tree(in commit: ObjectID?) throws -> String {
    let objects = try workspace.repository().objects
    let entry = try commit.flatMap {
      try objects.entry(at: workspace.pathInRepository(Layout.tasks), in: objects.tree(of: $0))
    }
    return entry?.id.description ?? ""
  }

  private var name: String { "inventory-\(UUID.derived(from: workspace.root))" }

  private func packed(_ record: Record) -> [UInt8] {
    var packer = Packer()
    packer.put(cache.program)
    packer.put(text: record.tree)
    packer.put(record.folders.count)
    for folder in record.folders { folder.pack(into: &packer) }
    for path in record.unusualPaths.uniqued() { packer.put(text: path) }
    return packer.bytes
  }

  private func read() -> Record? {
    let body = Result { try cache.folder.read(name).checked }.success ?? nil
    return body?.withUnsafeBytes { bytes in
      var unpacker = Unpacker(bytes)
      guard unpacker.take(FileStamp.self) == cache.program, let tree = unpacker.takeText(),
        let count = unpacker.take(Int.self)
      else { return nil }
      var record = Record(tree: tree)
      record.folders = (0..<count).compactMap { _ in FolderNames(from: &unpacker) }
      while let path = unpacker.takeText() { record.unusualPaths.append(path) }
      return record
    }
  }
}

extension TaskScan {
  fileprivate var unusualPaths: [String] {
    let unusual = tasks.filter { stored in stored.task.number.map(Layout.path(for:)) != stored.path }
    return unusual.map(\.path) + broken.map(\.path)
  }
}
