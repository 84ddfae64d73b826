import TransitBase
import TransitGit
import TransitModel
import TransitSystem

/// Which tasks may name which, so that one task can be shown with its subtasks and mentions without a look at all others.
///
/// It knows every commit and every write of Transit's, but not an editor's uncommitted save. Entries are only ever added.
/// Like the task cache it is a short cut: whatever goes wrong with it, the files are scanned instead.
struct LinkIndex {
  typealias Hints = (entries: [LinkEntry], unusualPaths: [String: String])

  /// More new entries than this move into the table.
  private static let mostRecent = 512
  /// Where more files than this have changed, a scan is quicker than reading each.
  private static let mostChanged = 1000
  private static let lockName = "links.lock"

  private let workspace: Workspace
  private let folder: Folder
  private var table = LinkTable(edition: .random(), count: 0)
  /// What `GitDirectory.headMark` said when `head` was looked at.
  private var mark = ""
  private var head = ""
  private var recent: [LinkEntry] = []
  /// Files that have changed, and have yet to be read.
  private var changedPaths: [String] = []
  /// Where tasks were found whose files a person has named, by the start of their UUIDs.
  private var unusualPaths: [String: String] = [:]
  /// The small file as it was read.
  private var storedBytes: [UInt8]?

  /// Nil if there is no index yet, or it cannot be brought up to date.
  static func hints(for targets: [UInt64], in snapshot: Snapshot) -> Hints? {
    Result { () -> Hints? in
      guard var index = LinkIndex(storedFor: snapshot.workspace), try index.catchUp(with: snapshot) else {
        return nil
      }
      return try index.table.entries(for: targets, in: index.tableName, of: index.folder).map { older in
        (older + index.recent.filter { targets.contains($0.target) }, index.unusualPaths)
      }
    }.success ?? nil
  }

  /// Makes the index anew from what a scan finds.
  static func rebuild(for snapshot: Snapshot, scanning: () throws -> [LinkEntry]) rethrows {
    // HEAD is noted first, so that a commit made during the scan is looked into later.
    var index = LinkIndex(emptyFor: snapshot.workspace)
    let isPlaced =
      Result<Void, any Error> {
        let stored = index?.readSmallFile()
        index?.storedBytes = stored
        try index?.noteHead()
      }.success != nil
    let entries = try scanning()
    if isPlaced { _ = Result { try index?.replaceTable(with: entries + entriesHiddenByEdits(in: snapshot)) } }
  }

  /// Notes the files that a transaction has written or committed, so that the next reader need not ask git.
  static func note(_ paths: [String], and commits: [Repository.NewCommit], in workspace: Workspace) {
    if paths.isEmpty { return }
    update(in: workspace) { index in
      index.changedPaths = (index.changedPaths + paths).uniqued()
      for commit in commits where commit.parent?.description ?? "" == index.head {
        index.head = commit.id.description
        index.mark = index.head
      }
    }
  }

  /// Notes where a scan has found some tasks, so that the next reader needs none.
  static func note(placesOf tasks: [StoredTask], in workspace: Workspace) {
    update(in: workspace) { index in
      for stored in tasks { index.unusualPaths[stored.task.uuid.short] = stored.path }
    }
  }

  private static func update(in workspace: Workspace, by change: (inout LinkIndex) -> Void) {
    guard let empty = LinkIndex(emptyFor: workspace), empty.folder.contains(empty.name) else { return }
    _ = Result {
      try empty.folder.withLock(lockName) {
        guard var index = LinkIndex(storedFor: workspace) else { return }
        change(&index)
        try index.changedPaths.count <= mostChanged ? index.write() : index.folder.remove(index.name)
      }
    }
  }

  private init?(emptyFor workspace: Workspace) {
    guard let folder = workspace.cache?.folder else { return nil }
    self.workspace = workspace
    self.folder = folder
  }

  private var name: String { "links-\(UUID.derived(from: workspace.root))" }

  private var tableName: String { name + "-table" }

  private mutating func noteHead() throws {
    mark = try GitDirectory.headMark(above: workspace.root) ?? ""
    head = try workspace.repository().objects.resolve("HEAD")?.description ?? ""
  }

  /// Returns whether that was possible.
  private mutating func catchUp(with snapshot: Snapshot) throws -> Bool {
    let hasHeadMoved = try mark != GitDirectory.headMark(above: workspace.root)
    guard hasHeadMoved || !changedPaths.isEmpty else { return true }
    guard var tasks = try hasHeadMoved ? followHead() : [] else { return false }
    // A file that cannot be read has no links. The commit that mends it brings it here again.
    tasks += changedPaths.filter { Layout.kind(of: $0) == .task }.compactMap { path in
      Result { try snapshot.file(at: path).task }.success
    }
    recent = (recent + tasks.flatMap(LinkEntry.all(from:))).uniqued()
    changedPaths = []
    guard recent.count > Self.mostRecent else {
      _ = Result { try store() }
      return true
    }
    guard let older = try table.allEntries(in: tableName, of: folder) else { return false }
    try replaceTable(with: older + recent)
    return true
  }

  /// The tasks that differ in the commit that HEAD has come to; nil if they are too many.
  private mutating func followHead() throws -> [Task]? {
    let known = head
    try noteHead()
    let files = try workspace.repository().files(
      changedFrom: ObjectID(known), to: ObjectID(head), under: workspace.pathInRepository(Layout.tasks)
    )
    .filter { Layout.kind(inRepository: $0.path) == .task }
    guard files.count <= Self.mostChanged else { return nil }
    return try workspace.read(blobs: files).compactMap { workspace.readable(task: $0, projects: nil)?.task }
  }

  /// An uncommitted edit that has removed a link may be thrown away, and no commit would then tell of that link.
  private static func entriesHiddenByEdits(in snapshot: Snapshot) throws -> [LinkEntry] {
    let lastCommit = try LastCommit(of: snapshot)
    return try lastCommit.uncommittedPaths().filter { Layout.kind(of: $0) == .task }
      .compactMap { try lastCommit.task(at: $0)?.task }.flatMap(LinkEntry.all(from:))
  }

  private mutating func replaceTable(with entries: [LinkEntry]) throws {
    table = try LinkTable(writing: entries, to: tableName, in: folder)
    recent = []
    try store()
  }
}

// All but the table is one small file.
extension LinkIndex {
  private struct Header: BitwiseCopyable {
    let edition: UUID
    let tableCount: Int
    let recentCount: Int
    let unusualCount: Int
  }

  private init?(storedFor workspace: Workspace) {
    self.init(emptyFor: workspace)
    storedBytes = readSmallFile()
    guard let body = storedBytes else { return nil }
    let isRead = body.withUnsafeBytes { raw in
      var unpacker = Unpacker(raw)
      guard let header = unpacker.take(Header.self) else { return false }
      table = LinkTable(edition: header.edition, count: header.tableCount)
      recent = (0..<header.recentCount).compactMap { _ in unpacker.take(LinkEntry.self) }
      mark = unpacker.takeText() ?? ""
      head = unpacker.takeText() ?? ""
      for _ in 0..<header.unusualCount {
        if let task = unpacker.takeText() { unusualPaths[task] = unpacker.takeText() }
      }
      while let path = unpacker.takeText() { changedPaths.append(path) }
      return true
    }
    guard isRead else { return nil }
  }

  private func readSmallFile() -> [UInt8]? { workspace.cache?.read(name) }

  /// For a reader, which holds no lock while it works. What a writer has noted meanwhile must not be lost.
  private func store() throws {
    try folder.withLock(Self.lockName) { if readSmallFile() == storedBytes { try write() } }
  }

  private func write() throws {
    var packer = Packer()
    packer.put(
      Header(
        edition: table.edition, tableCount: table.count, recentCount: recent.count,
        unusualCount: unusualPaths.count))
    for entry in recent { packer.put(entry) }
    for text in [mark, head] + unusualPaths.flatMap({ [$0, $1] }) + changedPaths { packer.put(text: text) }
    try workspace.cache?.write(packer.bytes, as: name)
  }
}
