import TransitBase
import TransitModel

/// What a repository knows about a file beyond the three versions being merged. It is asked only where they leave doubt.
package protocol MergeRecords {
  /// The number that the counter gave a task.
  func ledgerNumber(of task: UUID) throws -> TaskNumber?
  /// Whether the versions that are a note, or a copy of `original`, get this UUID as a task of their own.
  func isAdoption(_ uuid: UUID, ofCopyOf original: UUID?) throws -> Bool
  /// Whether a side began as a copy of another file that has this UUID.
  func isCopy(_ uuid: UUID) throws -> Bool
  /// Whether the base was ever at this path. If not, git has taken another file for this one, renamed.
  func isBaseFromThisPath() throws -> Bool
  /// Whether a side came to this path as a new file, with no past in common with the base.
  func hasUnrelatedSide() throws -> Bool
  /// Whether a side's file came to the path anew after the base had left it, and so was not made from the base.
  func hasSideThatReplacedBase() throws -> Bool
  /// For sides without a base: the newest versions that both descend from.
  func commonVersions() throws -> [[UInt8]]
  func histories() throws -> (ours: SideHistory<[UInt8]>, theirs: SideHistory<[UInt8]>)
}

/// The other versions of one side of a merge.
package struct SideHistory<Version> {
  /// When the side's own version was first committed; nil if it never was.
  let committed: Timestamp?
  /// Those that it descends from and the base does not, newest first.
  let earlier: [(version: Version, committed: Timestamp?)]
  /// Those that were made from it, on any branch: in a rebase, by the commits still to be replayed.
  let later: [Version]

  package init(committed: Timestamp?, earlier: [(version: Version, committed: Timestamp?)], later: [Version])
  {
    self.committed = committed
    self.earlier = earlier
    self.later = later
  }

  func compactMap<Other>(_ convert: (Version) -> Other?) -> SideHistory<Other> {
    SideHistory<Other>(
      committed: committed,
      earlier: earlier.compactMap { version, time in convert(version).map { ($0, time) } },
      later: later.compactMap(convert))
  }
}
