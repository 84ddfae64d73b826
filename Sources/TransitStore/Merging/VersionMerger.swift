import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Merges committed versions of a tracker's files. `sync`, the merge driver and `check --fix` all come here, so that
/// they give one result.
package final class VersionMerger {
  package struct Versions {
    let base: ObjectID?
    let ours: ObjectID
    let theirs: ObjectID

    package init(base: ObjectID?, ours: ObjectID, theirs: ObjectID) {
      self.base = base
      self.ours = ours
      self.theirs = theirs
    }
  }

  /// How many tasks may have begun as the same text in the same place. Beyond that, a note and its task are not paired.
  private static let likelyAdoptions = 4

  /// The versions that history has offered as a base where the commits had none.
  package fileprivate(set) var inferredBases: [[UInt8]] = []

  fileprivate let workspace: Workspace
  private let paths: [String]
  private let tips: [ObjectID]
  private var origins: [UUID: [ExactPath: FileOrigin]] = [:]
  fileprivate lazy var graph = Result {
    // Matching many paths costs more than taking their whole folder.
    let scope = paths.count <= Repository.fewPaths ? paths : [Layout.tasks]
    return try VersionGraph(of: scope.map(workspace.pathInRepository), andBehind: tips, in: workspace)
  }
  private lazy var wholeGraph = Result {
    try VersionGraph(of: [workspace.pathInRepository(Layout.tasks)], andBehind: tips, in: workspace)
  }
  fileprivate lazy var ledger = Result { try workspace.counter().ledger() }

  /// - Parameters:
  ///   - paths: Every file that may be merged. Their history is read once, and only if a merge needs it.
  ///   - tips: The commits being merged.
  package init(for paths: [String], between tips: [ObjectID], in workspace: Workspace) {
    self.paths = paths
    self.tips = tips
    self.workspace = workspace
  }

  package func merge(_ versions: Versions, at path: String) throws -> FileMerge.Outcome {
    try fileMerge(of: versions, at: path).outcome(
      as: Layout.kind(of: path), consulting: records(of: versions, at: path))
  }

  func fileMerge(of versions: Versions, at path: String) throws -> FileMerge {
    FileMerge(
      base: try versions.base.map { try workspace.read(blob: $0, at: path) },
      ours: try workspace.read(blob: versions.ours, at: path),
      theirs: try workspace.read(blob: versions.theirs, at: path),
      zone: workspace.environment.zone)
  }

  func records(of versions: Versions, at path: String) -> any MergeRecords {
    FileRecords(merger: self, versions: versions, path: path)
  }

  /// Whether some versions all began as one note or copy at a path, which gets this UUID as a task of its own.
  ///
  /// - Parameter original: The UUID that it was committed with; nil for a note.
  package func isAdoption(_ uuid: UUID, ofCopyOf original: UUID?, by versions: [ObjectID], at path: String)
    throws -> Bool
  {
    try adoptions(of: versions, at: path).contains { adoption in
      TaskFile.salvageUUID(from: adoption.firstBytes) == original
        && adoption.alternatives.prefix(Self.likelyAdoptions).contains { $0.uuid == uuid }
    }
  }

  /// What to write, and where, for a version whose path another task has taken.
  ///
  /// A note or a copy is made a task first. Its identity comes from its path, and other clones know it by the old one.
  ///
  /// - Parameter isShared: Whether another file has a UUID too. If not, history need not be asked which is the copy.
  package func displacing(
    _ version: ObjectID, from path: String, isShared: (UUID) throws -> Bool = { _ in true },
    isTaken: (String) -> Bool
  ) throws -> (
    path: String, bytes: [UInt8]
  ) {
    let bytes = try workspace.read(blob: version, at: path)
    if let uuid = TaskFile.salvageUUID(from: bytes),
      try !isShared(uuid) || !isCopy(version, of: uuid, at: path)
    {
      return (Layout.freePath(for: uuid, leaving: path, isTaken: isTaken), bytes)
    }
    let adoption = try adoptions(of: [version], at: path).first
    // One that cannot be made a task yet, for want of a project say, is only moved. Reading it then says why.
    let adopted =
      Result { () -> TaskFile? in
        guard
          let file = try adoption?.task(from: bytes, at: path, in: workspace.snapshot())
        else { return nil }
        var task = file.task
        task.number = nil
        task.datedStatus = task.datedStatus.settled(after: nil, at: task.created)
        return try file.updated(to: task)
      }.success ?? nil
    return (
      Layout.freePath(for: adopted?.task.uuid, leaving: path, isTaken: isTaken), adopted?.bytes ?? bytes
    )
  }

  /// Whether a version descends from a file that was new at a path.
  func began(_ version: ObjectID, at path: String) throws -> Bool {
    try !adoptions(of: [version], at: path).isEmpty
  }

  /// One for each time that a file came to the path, of those from which all the versions descend.
  private func adoptions(of versions: [ObjectID], at path: String) throws -> [Adoption] {
    let graph = try graph.get()
    let ancestries = versions.map { Set(graph.ancestry(of: $0)) }
    return try graph.arrivals(at: workspace.pathInRepository(path)).filter { arrival in
      ancestries.allSatisfy { $0.contains(arrival.version) }
    }.map {
      Adoption(place: path, firstBytes: try workspace.read(blob: $0.version, at: path), created: $0.authored)
    }
  }

  func origin(of uuid: UUID, at path: String) throws -> FileOrigin {
    if let known = origins[uuid]?[ExactPath(path)] { return known }
    let origin = try OriginSearch(for: uuid, andBehind: tips, in: workspace).origin(at: path)
    origins[uuid, default: [:]][ExactPath(path)] = origin
    return origin
  }

  /// Whether the file at a path began as a copy of the task with this UUID.
  package func isCopy(of uuid: UUID, at path: String) throws -> Bool {
    try origin(of: uuid, at: path) == .copy
  }

  /// The same for one version, since on another branch the task itself may have had that path.
  func isCopy(_ version: ObjectID, of uuid: UUID, at path: String) throws -> Bool {
    let ancestry = Set(try graph.get().ancestry(of: version))
    let origin = try OriginSearch(for: uuid, andBehind: tips, in: workspace).origin(
      at: path, ofOneOf: ancestry)
    return try origin == .unknown ? isCopy(of: uuid, at: path) : origin == .copy
  }

  /// Whether two versions descend from one, have had one name, or share a comment. A squash leaves only the last to go by.
  ///
  /// Unless the versions themselves show it, this reads every task's history.
  package func areRelated(_ one: ObjectID, _ other: ObjectID, at path: String) throws -> Bool {
    func task(in version: ObjectID) throws -> Task? {
      workspace.readable(task: try workspace.read(blob: version, at: path), projects: nil)?.task
    }
    let tasks = try [one, other].map(task)
    if tasks[0]?.name == tasks[1]?.name { return true }
    if !Set(tasks[0]?.comments ?? []).isDisjoint(with: tasks[1]?.comments ?? []) { return true }
    let graph = try wholeGraph.get()
    if !graph.newestCommonVersions(one, other).isEmpty { return true }
    let names = try [one, other].map { Set(try graph.ancestry(of: $0).compactMap(task).map(\.name)) }
    return !names[0].isDisjoint(with: names[1])
  }
}

private struct FileRecords: MergeRecords {
  /// How many versions to read in each direction. A conflict that only older ones could settle stays one.
  private static let reach = 200

  let merger: VersionMerger
  let versions: VersionMerger.Versions
  let path: String

  func ledgerNumber(of task: UUID) throws -> TaskNumber? { try merger.ledger.get()[task]?.number }

  func isAdoption(_ uuid: UUID, ofCopyOf original: UUID?) throws -> Bool {
    // A side that has the UUID needs no history to show it, and after a squash it has none.
    let unadopted = try [versions.base, versions.ours, versions.theirs].compactMap { $0 }.filter {
      TaskFile.salvageUUID(from: try merger.workspace.read(blob: $0, at: path)) == original
    }
    return try !unadopted.isEmpty && merger.isAdoption(uuid, ofCopyOf: original, by: unadopted, at: path)
  }

  func isCopy(_ uuid: UUID) throws -> Bool {
    try [versions.ours, versions.theirs].contains { try merger.isCopy($0, of: uuid, at: path) }
  }

  func isBaseFromThisPath() throws -> Bool {
    try versions.base.map { try merger.graph.get().firstCommitted[$0] != nil } ?? false
  }

  func hasUnrelatedSide() throws -> Bool {
    guard let base = versions.base, try isBaseFromThisPath() else { return false }
    return try [versions.ours, versions.theirs].contains { side in
      try merger.began(side, at: path) && merger.graph.get().newestCommonVersions(base, side).isEmpty
    }
  }

  func hasSideThatReplacedBase() throws -> Bool {
    let graph = try merger.graph.get()
    let repository = try merger.workspace.repository()
    let arrivals = graph.arrivals(at: try merger.workspace.pathInRepository(path))
    guard arrivals.count > 1, let base = versions.base else { return false }
    let ancestries = [versions.ours, versions.theirs].map { Set(graph.ancestry(of: $0)) }
    // In a cherry-pick, too, a side need not descend from the base. But its file has not come since.
    return try ancestries.filter { !$0.contains(base) }.contains { ancestry in
      try arrivals.filter { ancestry.contains($0.version) }.contains { arrival in
        try graph.commits[base, default: []].contains { try repository.isAncestor($0, of: arrival.commit) }
      }
    }
  }

  func commonVersions() throws -> [[UInt8]] {
    let common = try read(merger.graph.get().newestCommonVersions(versions.ours, versions.theirs))
    merger.inferredBases += common
    return common
  }

  func histories() throws -> (ours: SideHistory<[UInt8]>, theirs: SideHistory<[UInt8]>) {
    let graph = try merger.graph.get()
    let bases = versions.base.map { [$0] } ?? graph.newestCommonVersions(versions.ours, versions.theirs)
    let shared = Set(bases.flatMap(graph.ancestry))
    func history(of side: ObjectID) throws -> SideHistory<[UInt8]> {
      let earlier = graph.ancestry(of: side).dropFirst().filter { !shared.contains($0) }
      return SideHistory(
        committed: graph.firstCommitted[side],
        earlier: zip(try read(earlier), earlier).map { ($0, graph.firstCommitted[$1]) },
        later: try read(graph.descendants(of: side).filter { !shared.contains($0) }))
    }
    return (try history(of: versions.ours), try history(of: versions.theirs))
  }

  private func read(_ blobs: [ObjectID]) throws -> [[UInt8]] {
    try blobs.prefix(Self.reach).map { try merger.workspace.read(blob: $0, at: path) }
  }
}
