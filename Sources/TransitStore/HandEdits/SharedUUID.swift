import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Several files with one UUID. Some are copies, made to start another task. Others are the same task: saved again under
/// its former name, left by a file-sync tool, or brought by git along two routes.
struct SharedUUID {
  /// The files of the task itself, starting with the one that is to stay.
  private(set) var sameTask: [StoredTask] = []
  private(set) var copies: [StoredTask] = []

  private let snapshot: Snapshot
  private let lastCommit: LastCommit
  private let merger: VersionMerger
  /// If the task's committed file has gone, the path that it was moved to.
  private let renamedPath: String?

  init(_ files: [StoredTask], in snapshot: Snapshot, lastCommit: LastCommit) throws {
    let workspace = snapshot.workspace
    self.snapshot = snapshot
    self.lastCommit = lastCommit
    merger = VersionMerger(for: files.map(\.path), between: [], in: workspace)
    renamedPath = try Self.renamedPath(among: files, in: snapshot, lastCommit: lastCommit)
    let ranked = try files.map {
      (file: $0, arrival: try isCommitted($0) ? lastCommit.arrival(of: $0.path) : nil)
    }
    .sorted(by: cameFirst).map(\.file)
    guard let original = ranked.first else { return }
    let versions = try ranked.filter { try $0 === original || isSameTask($0, as: original) }
    copies = ranked.filter { file in !versions.contains { $0 === file } }
    sameTask = try versions.map { (file: $0, rank: try survivalRank(of: $0)) }.sorted { $0.rank < $1.rank }
      .map(\.file)
  }

  private var workspace: Workspace { snapshot.workspace }

  /// The file that is to stay, with the task's other files merged in.
  func merged(into keeper: StoredTask) throws -> TaskFile {
    try sameTask.filter { $0 !== keeper }.reduce(snapshot.file(at: keeper.path)) {
      merged, other in
      let file = try snapshot.file(at: other.path)
      if let bytes = try mergeByHistory(merged, of: keeper, with: file, of: other) {
        return try TaskFile(bytes: bytes, context: snapshot.context)
      }
      let paths = try isCommitted(other) ? [keeper.path] : [other.path, keeper.path]
      return try merged.absorbing(
        staleSave: file, from: paths.flatMap { try lastCommit.versions(of: keeper.task.uuid, at: $0) })
    }
  }

  /// Nil unless both files have a history of their own to merge by.
  private func mergeByHistory(
    _ file: TaskFile, of keeper: StoredTask, with otherFile: TaskFile, of other: StoredTask
  ) throws -> [UInt8]? {
    guard !ConflictCopy.isMarked(other.path), let ours = try committedVersion(of: keeper),
      let theirs = try committedVersion(of: other)
    else { return nil }
    // The version that both came from may have had yet another path.
    let records = VersionMerger(for: [Layout.tasks], between: [], in: workspace).records(
      of: .init(base: nil, ours: ours, theirs: theirs), at: keeper.path)
    let merge = FileMerge(
      base: nil, ours: file.bytes, theirs: otherFile.bytes, zone: workspace.environment.zone)
    guard case .merged(let bytes, _) = try merge.outcome(as: .task, consulting: records) else { return nil }
    return bytes
  }

  private func isSameTask(_ file: StoredTask, as original: StoredTask) throws -> Bool {
    try ConflictCopy.isMarked(file.path) || isPlacedByTransit(file, besides: original) || isLateSave(file)
      || cameByAnotherRoute(file, than: original)
  }

  /// Only Transit gives a file the provisional name, so such a file is no copy. The other still may be.
  private func isPlacedByTransit(_ file: StoredTask, besides original: StoredTask) throws -> Bool {
    let named = [file, original].filter { !Layout.isProvisionalPath($0.path, of: $0.task.uuid) }
    return try named.count < 2 && named.allSatisfy { try isNoCopy($0, of: $0 === file ? original : file) }
  }

  /// Whether it is a new file at a path that the task used to have.
  private func isLateSave(_ file: StoredTask) throws -> Bool {
    guard try lastCommit.entry(at: file.path) == nil else { return false }
    return try FormerNames(workspace: workspace).task(at: file.path) == file.task.uuid
      || !lastCommit.versions(of: file.task.uuid, at: file.path).isEmpty
  }

  /// A copy arrives beside its original. Files that each arrived alone, or by a move, are one task if they have a past in common.
  private func cameByAnotherRoute(_ file: StoredTask, than original: StoredTask) throws -> Bool {
    guard lastCommit.exists,
      try [file, original].allSatisfy({ try origin(of: $0) != .copy || isNamedForItsNumber($0) })
    else {
      return false
    }
    guard let one = try committedVersion(of: file), let other = try committedVersion(of: original) else {
      return try file.task.name == original.task.name
        && (origin(of: file) == .original || isNamedForItsNumber(file))
    }
    return try file.task.name == original.task.name || merger.areRelated(one, other, at: file.path)
      || [file, original].contains(where: isCutOffFromItsPast)
  }

  private func isCutOffFromItsPast(_ file: StoredTask) throws -> Bool {
    try OriginSearch(for: file.task.uuid, andBehind: [], in: workspace).cameByRebasedEdit(to: file.path)
  }

  /// The file as HEAD has it, or else as another branch has.
  private func committedVersion(of file: StoredTask) throws -> ObjectID? {
    if try isCommitted(file) { return try lastCommit.entry(at: file.path)?.id }
    return try lastCommit.branchVersions(at: file.path).first {
      TaskFile.salvageUUID(from: $0.bytes) == file.task.uuid
    }?.blob
  }

  /// Whether the counter once gave the task the number that the file is named for. A rebase can make such a file look like a copy.
  private func isNamedForItsNumber(_ file: StoredTask) throws -> Bool {
    guard let number = Layout.number(suggestedBy: file.path), Layout.path(for: number) == file.path else {
      return false
    }
    return try workspace.counter().gave(number, to: file.task.uuid)
  }

  private func origin(of file: StoredTask) throws -> FileOrigin {
    try merger.origin(of: file.task.uuid, at: file.path)
  }

  private func isNoCopy(_ file: StoredTask, of provisional: StoredTask) throws -> Bool {
    if isAtStandardPath(file), provisional.task.number == nil || file.task.name == provisional.task.name {
      return true
    }
    guard lastCommit.exists else { return false }
    return try isCommitted(file) ? origin(of: file) != .copy : origin(of: file) == .original
  }

  /// Whether it is where Transit itself would put it.
  private func isAtStandardPath(_ file: StoredTask) -> Bool {
    file.path == Layout.path(for: file.task) || Layout.isProvisionalPath(file.path, of: file.task.uuid)
  }

  /// Among committed files only the paths count: were two clones to keep different ones, their merge would keep none.
  private func survivalRank(of file: StoredTask) throws -> (Int, Int, Int, ExactPath) {
    let isProvisional = Layout.isProvisionalPath(file.path, of: file.task.uuid)
    let nameRank = Layout.number(suggestedBy: file.path) != nil ? 0 : isProvisional ? 2 : 1
    let isLeftover = ConflictCopy.isMarked(file.path)
    return (
      try isLeftover ? 2 : isCommitted(file) ? 0 : 1, nameRank, file.name.utf8.count, ExactPath(file.path)
    )
  }

  private func isCommitted(_ file: StoredTask) throws -> Bool {
    try lastCommit.task(at: file.path)?.task.uuid == file.task.uuid
  }

  private static func renamedPath(among files: [StoredTask], in snapshot: Snapshot, lastCommit: LastCommit)
    throws
    -> String?
  {
    guard let uuid = files.first?.task.uuid, let formerPath = try lastCommit.deletedTasks()[uuid]?.path,
      let departed = try lastCommit.bytes(at: formerPath)
    else { return nil }
    return OriginSearch.renamedPath(
      of: departed, among: try files.map { ($0.path, try snapshot.read($0.path)) })
  }

  private typealias Arrived = (file: StoredTask, arrival: Repository.Commit?)

  private func cameFirst(_ one: Arrived, _ other: Arrived) throws -> Bool {
    let areMarked = [one, other].map { ConflictCopy.isMarked($0.file.path) }
    if areMarked[0] != areMarked[1] { return areMarked[1] }
    // History also knows the files that a merge under way has brought.
    let origins = try [one, other].map { try lastCommit.exists ? origin(of: $0.file) : .unknown }
    if Set(origins) == [.original, .copy] { return origins[0] == .original }
    if let first = one.arrival, let second = other.arrival {
      let areCopies = origins.map { $0 == .copy }
      if areCopies[0] != areCopies[1] { return areCopies[1] }
      if first.id != second.id, try workspace.repository().isAncestor(first.id, of: second.id) { return true }
      if first.id != second.id, try workspace.repository().isAncestor(second.id, of: first.id) {
        return false
      }
    }
    if [one.file.path, other.file.path].contains(renamedPath) { return one.file.path == renamedPath }
    func rank(_ file: StoredTask) throws -> (Int, Int, Int, ExactPath) {
      // People name a copy for the next number. Nobody moves a task there.
      let nameRank = isAtStandardPath(file) ? 0 : Layout.number(suggestedBy: file.path) == nil ? 1 : 2
      return (try isCommitted(file) ? 0 : 1, file.task.number == nil ? 1 : 0, nameRank, ExactPath(file.path))
    }
    return try rank(one.file) < rank(other.file)
  }
}
