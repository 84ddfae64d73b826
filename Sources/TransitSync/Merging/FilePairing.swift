import TransitBase
import TransitGit
import TransitStore
import TransitSystem

/// Decides which files on the three sides of a merge are versions of one thing: tasks by UUID, never by likeness.
struct FilePairing {
  enum Identity: Hashable {
    case task(UUID)
    /// For a file with no UUID of its own: a note, a copy of a task, or no task at all.
    case path(ExactPath)
  }

  /// The files that differ between the sides.
  let changed: Sides<Listing>
  /// Those that are the same on all three.
  let unchanged: Listing
  let blobs: TaskBlobs
  let merger: VersionMerger

  /// Where each side has each thing.
  func paths() throws -> Sides<[Identity: ExactPath]> {
    let uuids = try changed.map(blobs.uuids)
    let owned = try uuids.combined(with: originals(among: uuids)) { found, originals in
      found.filter { originals[$1] == $0 }
    }
    return try changed.combined(with: owned) { files, own in
      let found = try blobs.uuids(in: files)
      var paths = Dictionary(uniqueKeysWithValues: own.map { (Identity.task($1), $0) })
      for (path, entry) in files.sorted(by: { $0.key < $1.key }) where own[path] == nil {
        // Another side may have made a task of this note or copy.
        let becomes = try owned.all.compactMap { $0[path] }.first { uuid in
          guard paths[.task(uuid)] == nil else { return false }
          if found[path] == nil, changed.base[path] != nil { return true }
          return try merger.isAdoption(uuid, ofCopyOf: found[path], by: [entry.id], at: path.text)
        }
        paths[becomes.map(Identity.task) ?? .path(path)] = path
      }
      return paths
    }
  }

  /// The file that is the task itself on each side. Any other with its UUID is a copy.
  private func originals(among uuids: Sides<[ExactPath: UUID]>) throws -> Sides<[UUID: ExactPath]> {
    let holders = uuids.map(Self.holders)
    var originals = Sides<[UUID: ExactPath]>(base: [:], ours: [:], theirs: [:])
    var unchangedHolders: [UUID?: [ExactPath]]?
    for uuid in Set(uuids.all.flatMap(\.values)) {
      var paths = holders.map { $0[uuid] ?? [] }
      if !staysAtOnePath(paths) {
        unchangedHolders = try unchangedHolders ?? Self.holders(in: blobs.uuids(in: unchanged))
        var elsewhere = unchangedHolders?[uuid] ?? []
        if !elsewhere.isEmpty || paths.all.contains(where: { $0.count > 1 }) {
          // Copies that nobody has recorded yet must not hide that the task itself was moved.
          elsewhere = try withoutCopies(elsewhere, of: uuid)
          paths = try paths.map { try withoutCopies($0, of: uuid) }
        }
        if !elsewhere.isEmpty || paths.base.count > 1 { continue }
      }
      let chosen = paths.map { $0.count == 1 ? $0.first : $0.first(where: paths.base.contains) }
      guard zip(paths.all, chosen.all).allSatisfy({ $0.isEmpty || $1 != nil }) else { continue }
      originals.base[uuid] = chosen.base
      originals.ours[uuid] = chosen.ours
      originals.theirs[uuid] = chosen.theirs
    }
    return originals
  }

  private static func holders(in uuids: [ExactPath: UUID]) -> [UUID?: [ExactPath]] {
    Dictionary(grouping: uuids.keys) { uuids[$0] }
  }

  private func withoutCopies(_ paths: [ExactPath], of uuid: UUID) throws -> [ExactPath] {
    try paths.filter { try !merger.isCopy(of: uuid, at: $0.text) }
  }

  /// Whether a UUID is at one path, and in every file there. That is the usual case, and saves reading every task.
  private func staysAtOnePath(_ holders: Sides<[ExactPath]>) -> Bool {
    let paths = Set(holders.all.joined())
    return paths.count == 1
      && zip(holders.all, changed.all).allSatisfy { held, files in
        !held.isEmpty || paths.allSatisfy { files[$0] == nil }
      }
  }
}
