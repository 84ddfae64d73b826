import TransitBase
import TransitGit
import TransitModel
import TransitSystem

/// Checks a finished merge against its inputs: every task, comment and other file of either side is in the result,
/// unless the other side deleted it.
///
/// It finds for itself which files are one task, so that a fault in the merge's pairing cannot hide.
struct MergeProof {
  struct Omission: Equatable {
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

  func firstOmission() throws -> Omission? {
    try SideProof(of: sides.ours, against: sides.theirs, in: self).firstOmission()
      ?? SideProof(of: sides.theirs, against: sides.ours, in: self).firstOmission()
  }
}

/// The check for the files of one side.
private final class SideProof {
  private let merge: MergeProof
  private let side: Listing
  private let other: Listing
  /// The side's files that the result does not have as they are.
  private let departed: Files
  /// The result's files that the side does not have as they are.
  private let arrived: Files
  private let inBase: Files
  private let inOther: Files
  // How many files have each UUID. These read every task, which few merges need.
  private lazy var sideCounts = Result { try merge.blobs.uuids(in: side).values.counts }
  private lazy var otherCounts = Result { try merge.blobs.uuids(in: other).values.counts }
  private lazy var resultCounts = Result { try merge.blobs.uuids(in: merge.result).values.counts }

  init(of side: Listing, against other: Listing, in merge: MergeProof) throws {
    self.merge = merge
    self.side = side
    self.other = other
    departed = try Files(side, differingFrom: merge.result, merge.blobs)
    arrived = try Files(merge.result, differingFrom: side, merge.blobs)
    inBase = try Files(merge.sides.base, differingFrom: merge.result, merge.blobs)
    inOther = try Files(other, differingFrom: side, merge.blobs)
  }

  func firstOmission() throws -> MergeProof.Omission? {
    var moved = arrived.listing.values.map(\.id).counts
    for (path, entry) in departed.listing.sorted(by: { $0.key < $1.key }) {
      let uuid = departed.uuids[path]
      let missing = MergeProof.Omission(what: uuid == nil ? "the file" : "the task in", path: path)
      if merge.sides.base[path]?.id == entry.id, other[path]?.id != entry.id {
        // The other side changed or deleted what this one left alone, and is checked in its own turn.
        if let uuid, try isGoneThoughBothSidesHaveIt(uuid) { return missing }
      } else if moved[entry.id, default: 0] > 0 {
        moved[entry.id]? -= 1
      } else {
        let successors = try successors(of: path, uuid: uuid)
        guard isMerged(path, uuid: uuid, into: successors) else { return missing }
        guard keepsComments(of: path, uuid: uuid, in: successors) else {
          return MergeProof.Omission(what: "a comment in", path: path)
        }
      }
    }
    return nil
  }

  private func isGoneThoughBothSidesHaveIt(_ uuid: UUID) throws -> Bool {
    try arrived.holders[uuid] == nil && otherCounts.get()[uuid] != nil && resultCounts.get()[uuid] == nil
  }

  /// The changed files of the result that a side's file can have gone into.
  private func successors(of path: ExactPath, uuid: UUID?) throws -> [ExactPath] {
    let byPath = [path, merge.displacements[path]].compactMap { $0 }.filter { arrived.listing[$0] != nil }
    guard let uuid, arrived.uuids[path] != uuid else { return byPath }
    // Only its path can tell a copy from the task that it was copied from.
    let isCopy = try merge.sides.base[path] == nil && sideCounts.get()[uuid, default: 0] > 1
    let holders = isCopy ? [] : arrived.holders[uuid] ?? []
    // A copy that has become a task of its own has a new UUID, and leaves the old one to the original.
    return try holders.isEmpty && resultCounts.get()[uuid] == nil ? [] : holders + byPath
  }

  /// What differs from this side's version must be the other side's doing.
  private func isMerged(_ path: ExactPath, uuid: UUID?, into successors: [ExactPath]) -> Bool {
    let base = merge.sides.base[path]?.id
    let isMerelyReverted = base == other[path]?.id && successors.allSatisfy { merge.result[$0]?.id == base }
    return !successors.isEmpty && !inOther.paths(at: path, orHolding: uuid).isEmpty && !isMerelyReverted
  }

  private func keepsComments(of path: ExactPath, uuid: UUID?, in successors: [ExactPath]) -> Bool {
    let earlier =
      inBase.comments(at: path, orHolding: uuid)
      + merge.inferredBases.filter { $0.uuid == uuid }.map(\.comments)
    let others = inOther.comments(at: path, orHolding: uuid)
    return departed.comments[path, default: []].allSatisfy { comment in
      let isDeleted = earlier.contains { $0.has(comment) } && others.contains { !$0.has(comment) }
      return isDeleted || successors.contains { arrived.comments[$0]?.has(comment) == true }
    }
  }
}

/// Those of a listing's files that another listing lacks, with what they hold.
private struct Files {
  let listing: Listing
  let uuids: [ExactPath: UUID]
  let comments: [ExactPath: [TaskComment]]
  let holders: [UUID: [ExactPath]]

  init(_ files: Listing, differingFrom others: Listing, _ blobs: TaskBlobs) throws {
    listing = files.filter { others[$0]?.id != $1.id }
    uuids = try blobs.uuids(in: listing)
    comments = try blobs.comments(in: listing)
    holders = Dictionary(uuids.map { ($1, [$0]) }, uniquingKeysWith: +)
  }

  func paths(at path: ExactPath, orHolding uuid: UUID?) -> [ExactPath] {
    (listing[path] == nil ? [] : [path]) + (uuid.flatMap { holders[$0] } ?? [])
  }

  func comments(at path: ExactPath, orHolding uuid: UUID?) -> [[TaskComment]] {
    paths(at: path, orHolding: uuid).compactMap { comments[$0] }
  }
}

extension [TaskComment] {
  /// Texts without a byline run together when they come to follow each other.
  fileprivate func has(_ comment: TaskComment) -> Bool {
    contains { $0 == comment || (comment.created == nil && $0.text.contains(comment.text)) }
  }
}
