import TransitGit
import TransitModel
import TransitSystem

/// Checks a finished merge against its inputs: every task, comment and other file of either side is in the result,
/// unless the other side deleted it.
///
/// It knows nothing of how the merge paired the files, so that a fault there cannot hide itself.
struct MergeProof {
  struct Loss: Equatable {
    /// Completes "would have lost …", before the path.
    let what: String
    let path: ExactPath
  }

  let sides: Sides<Listing>
  let result: Listing
  let blobs: TaskBlobs
  /// Versions that both sides had, although the base has not. What one side lacks of them, it has deleted.
  let inferredBases: [Task]
  /// Where files went whose paths were taken. A note or a copy has no UUID by which to find it there.
  var displacements: [ExactPath: ExactPath] = [:]

  func firstLoss() throws -> Loss? {
    try firstLoss(from: sides.ours, other: sides.theirs) ?? firstLoss(from: sides.theirs, other: sides.ours)
  }

  private func firstLoss(from side: Listing, other: Listing) throws -> Loss? {
    let arrived = try Files(result, differingFrom: side, blobs)
    let departed = try Files(side, differingFrom: result, blobs)
    let base = try Files(sides.base, differingFrom: result, blobs)
    let counterparts = try Files(other, differingFrom: side, blobs)
    var moved = arrived.listing.values.map(\.id).counts
    for (path, entry) in departed.listing.sorted(by: { $0.key < $1.key }) {
      let uuid = departed.uuids[path]
      // The other side changed or deleted what this one left alone, and is checked in its own turn.
      if sides.base[path]?.id == entry.id, other[path]?.id != entry.id {
        guard let uuid, arrived.holders[uuid] == nil, try holds(uuid, other), try !holds(uuid, result) else {
          continue
        }
        return Loss(what: "the task in", path: path)
      }
      if moved[entry.id, default: 0] > 0 {
        moved[entry.id]? -= 1
        continue
      }
      let successors = try successors(of: path, uuid: uuid, from: side, among: arrived)
      // What differs from this side's version must be the other side's doing.
      guard !successors.isEmpty, !counterparts.paths(at: path, orHolding: uuid).isEmpty,
        successors.contains(where: { result[$0]?.id != sides.base[path]?.id })
          || sides.base[path]?.id != other[path]?.id
      else { return Loss(what: uuid == nil ? "the file" : "the task in", path: path) }
      let earlier = base.tasks(at: path, orHolding: uuid) + inferredBases.filter { $0.uuid == uuid }
      let otherVersions = counterparts.tasks(at: path, orHolding: uuid)
      for comment in departed.tasks[path]?.comments ?? [] {
        let isDeleted = earlier.contains { $0.has(comment) } && otherVersions.contains { !$0.has(comment) }
        // A result that cannot be read was merged by line, with a side that was damaged already.
        let isKept = successors.contains { arrived.tasks[$0]?.has(comment) ?? otherVersions.isEmpty }
        if !isDeleted, !isKept { return Loss(what: "a comment in", path: path) }
      }
    }
    return nil
  }

  /// The changed files of the result that a side's file can have gone into.
  private func successors(of path: ExactPath, uuid: UUID?, from side: Listing, among arrived: Files) throws
    -> [ExactPath]
  {
    let samePath = [path, displacements[path]].compactMap { $0 }.filter { arrived.listing[$0] != nil }
    guard let uuid, arrived.uuids[path] != uuid else { return samePath }
    // Only its path can tell a copy from the task that it was copied from.
    let isCopy = try sides.base[path] == nil && blobs.uuids(in: side).values.count { $0 == uuid } > 1
    let holders = isCopy ? [] : arrived.holders[uuid] ?? []
    // A copy that has become a task of its own has a new UUID, and leaves the old one to the original.
    return try holders.isEmpty && !holds(uuid, result) ? [] : holders + samePath
  }

  private func holds(_ uuid: UUID, _ files: Listing) throws -> Bool {
    try blobs.uuids(in: files).values.contains(uuid)
  }
}

/// Those of a listing's files that another listing lacks, with the tasks in them.
private struct Files {
  let listing: Listing
  let uuids: [ExactPath: UUID]
  let tasks: [ExactPath: Task]
  let holders: [UUID: [ExactPath]]

  init(_ files: Listing, differingFrom others: Listing, _ blobs: TaskBlobs) throws {
    listing = files.filter { others[$0]?.id != $1.id }
    uuids = try blobs.uuids(in: listing)
    tasks = try blobs.tasks(in: listing)
    holders = Dictionary(uuids.map { ($1, [$0]) }, uniquingKeysWith: +)
  }

  func paths(at path: ExactPath, orHolding uuid: UUID?) -> [ExactPath] {
    (listing[path] == nil ? [] : [path]) + (uuid.flatMap { holders[$0] } ?? [])
  }

  func tasks(at path: ExactPath, orHolding uuid: UUID?) -> [Task] {
    paths(at: path, orHolding: uuid).compactMap { tasks[$0] }
  }
}

extension Task {
  /// Texts without a byline run together when they come to follow each other.
  fileprivate func has(_ comment: TaskComment) -> Bool {
    comments.contains { $0 == comment || (comment.created == nil && $0.text.contains(comment.text)) }
  }
}
