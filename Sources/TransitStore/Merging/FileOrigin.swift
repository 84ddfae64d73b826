import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Whether a file is a task itself, or began as a copy of the task's file.
enum FileOrigin { case original, copy, unknown }

/// Finds the origin of files with one UUID, from the commits that brought them.
struct OriginSearch {
  /// A commit that left a file with the UUID at a path.
  private struct Change {
    /// An arrival brings the UUID in a new file, or in place of another task. An edit has one parent, which has it too.
    enum Kind { case arrival, edit }

    let kind: Kind
    let commit: ObjectID
    let version: ObjectID
    let number: TaskNumber?
  }

  private let uuid: UUID
  private let tips: [ObjectID]
  private let workspace: Workspace
  /// The paths that the search has come through, since a file may have been moved there and back.
  private var visited: PathSet = []

  /// - Parameter tips: Commits to take in although no branch holds them.
  init(for uuid: UUID, andBehind tips: [ObjectID], in workspace: Workspace) {
    self.uuid = uuid
    self.tips = tips
    self.workspace = workspace
  }

  /// - Parameter versions: Several files may have had the path, on different branches. This picks one, by its versions.
  func origin(at path: String, ofOneOf versions: Set<ObjectID>? = nil) throws -> FileOrigin {
    // Only Transit gives a file that name.
    if Layout.isProvisionalPath(path, of: uuid) { return .original }
    var search = self
    guard search.visited.insert(path) else { return .unknown }
    let changes = try changes(at: path).filter { versions?.contains($0.version) ?? true }
    let arrivals = changes.filter { $0.kind == .arrival }
    guard !arrivals.isEmpty else { return .unknown }
    // Git can bring an original back to a path that it had left, beside its new file. So once is enough.
    for arrival in arrivals where try !search.cameAsCopy(to: path, in: arrival.commit, number: arrival.number)
    {
      return .original
    }
    let edits = try changes.filter { try $0.kind == .edit || isOnlyTaskFile(path, writtenBy: $0.commit) }
    return try isAnyByTransit(edits) ? .original : .copy
  }

  /// Whether the file first shows in one of Transit's edits. A rebase has then cut it off from its past.
  func cameByRebasedEdit(to path: String) throws -> Bool {
    try isAnyByTransit(changes(at: path).filter { try isOnlyTaskFile(path, writtenBy: $0.commit) })
  }

  /// Of files that took the place of one with their UUID, the one that is most like it. The others are copies.
  static func renamedPath(of departed: [UInt8], among candidates: [(path: String, bytes: [UInt8])]) -> String?
  {
    let byPath = candidates.sorted { ExactPath($0.path) < ExactPath($1.path) }
    let texts = byPath.map { Inspection.text(of: $0.bytes) }
    return texts.indexOfNearest(to: Inspection.text(of: departed)).map { byPath[$0].path }
  }

  private func changes(at path: String) throws -> [Change] {
    let full = try workspace.pathInRepository(path)
    let repository = try workspace.repository()
    let commits = try repository.commitsOnAnyBranch(touching: [full], andBehind: tips)
    let diffs = try repository.diffs(of: commits, touching: [full])
    let blobs = diffs.flatMap(\.files).flatMap { $0.old + [$0.new] }.compactMap { $0 }.uniqued()
    let contents = try workspace.read(blobs: blobs.map { ($0, full) })
    let identities = Dictionary(uniqueKeysWithValues: zip(blobs, contents.map(TaskFile.salvageIdentity)))
    func uuid(in blob: ObjectID?) -> UUID? { blob.flatMap { identities[$0]?.uuids.first } }
    return diffs.compactMap { diff in
      guard let file = diff.files.first, let new = file.new, uuid(in: new) == self.uuid else { return nil }
      // A file without a UUID that gets one is a note being recorded, which has not arrived from anywhere.
      let isNewHere = file.old.allSatisfy { $0 == nil || ![nil, self.uuid].contains(uuid(in: $0)) }
      guard isNewHere || file.old.map(uuid) == [self.uuid] else { return nil }
      return Change(
        kind: isNewHere ? .arrival : .edit, commit: diff.id, version: new,
        number: identities[new]?.numbers.first)
    }
  }

  /// Transit gives a copy its own UUID before it edits it. So a file that it edited was the task, however a rebase has
  /// made it look since.
  private func isAnyByTransit(_ edits: [Change]) throws -> Bool {
    try edits.contains { edit in
      try workspace.repository().log(["--no-walk", "--format=%b", edit.commit.description, "--"]).contains {
        $0.lines.contains { $0.hasPrefix(TaskTrailer.nameLabel) }
      }
    }
  }

  /// Rebased to where the old file has gone, a commit that moved and edited a task shows only a new file.
  private func isOnlyTaskFile(_ path: String, writtenBy commit: ObjectID) throws -> Bool {
    let files = try workspace.repository().diffs(
      of: [commit], touching: [workspace.pathInRepository(Layout.tasks)]
    )
    .flatMap(\.files)
    return try files.map(\.path) == [workspace.pathInRepository(path)] && files[0].isNew
  }

  private func cameAsCopy(to path: String, in commit: ObjectID, number: TaskNumber?) throws -> Bool {
    let present = try holders(in: commit)
    let parents = try workspace.repository().commits(["--no-walk", "\(commit)^@"]).map {
      (id: $0, holders: try holders(in: $0))
    }
    let newcomers = present.without(parents.flatMap(\.holders))
    for parent in parents {
      // A copy that was recorded in the same commit has departed too.
      let departures = try parent.holders.without(present).map { ($0, try bytes(at: $0, in: parent.id)) }
      guard let departed = try Self.renamedPath(of: bytes(at: path, in: commit), among: departures) else {
        continue
      }
      let candidates = try newcomers.map { (path: $0, bytes: try bytes(at: $0, in: commit)) }
      let wasMoved = try Self.renamedPath(of: bytes(at: departed, in: parent.id), among: candidates) == path
      return try !wasMoved || origin(at: departed) == .copy
    }
    if present.count <= 1 { return false }
    if newcomers.count < present.count { return true }
    // Of files that came together, the original is where its number says, or else alone in not being named for another.
    let named = present.filter { $0 == number.map(Layout.path(for:)) }
    let originals = named.isEmpty ? present.filter { Layout.number(suggestedBy: $0) == nil } : named
    return originals != [path]
  }

  /// The paths in the tracker of a commit's files with the UUID.
  private func holders(in commit: ObjectID) throws -> [String] {
    let folder = try workspace.folderInRepository()
    return try workspace.repository().files(
      in: commit, under: Path.join(folder, Layout.tasks), matching: "^uuid *:.*\(uuid)"
    )
    .compactMap { Path.relative($0, to: folder) }
  }

  private func bytes(at path: String, in commit: ObjectID) throws -> [UInt8] {
    try workspace.repository().objects.file(at: workspace.pathInRepository(path), in: commit) ?? []
  }
}
