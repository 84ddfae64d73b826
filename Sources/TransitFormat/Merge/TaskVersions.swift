/// Three versions of one task, merged with the help of a repository's records.
struct TaskVersions {
  var base: TaskFile?
  var ours: TaskFile
  var theirs: TaskFile

  /// - Parameter read: Makes a version of this task from bytes in its history.
  func merged(consulting records: (any MergeRecords)?, reading read: ([UInt8]) -> TaskFile?) throws -> (
    file: TaskFile, losses: [MergeLoss]
  ) {
    var versions = self
    if let records, ours.bytes != theirs.bytes { try versions.applyHistory(from: records, reading: read) }
    let numbers = Set([ours, theirs].compactMap(\.task.number)).subtracting(
      [versions.base?.task.number].compactMap { $0 })
    return try TaskFile.merge(
      base: versions.base, MergeSide(versions.ours), MergeSide(versions.theirs),
      ledgerNumber: numbers.count > 1 ? records?.ledgerNumber(of: ours.task.uuid) : nil)
  }

  private mutating func applyHistory(from records: any MergeRecords, reading read: ([UInt8]) -> TaskFile?)
    throws
  {
    // What such a side lacks it never had, but measured against the base it would seem to have been deleted.
    if base != nil, try records.hasSideThatReplacedBase() { base = nil }
    if base == nil {
      let candidates = try records.commonVersions().compactMap(read)
      // With several, none can be trusted to say who changed what, so every difference stays a conflict.
      if candidates.count > 1 { return }
      base = candidates.first
    }
    if let base, TaskLineage.conflicts(base: base.task, ours.task, theirs.task).isEmpty { return }
    let histories = try records.histories()
    let ourLineage = TaskLineage(ours.task, history: histories.ours.compactMap { read($0)?.task })
    let theirLineage = TaskLineage(theirs.task, history: histories.theirs.compactMap { read($0)?.task })
    var ourTask = ourLineage.takingLaterValues(from: theirLineage, base: base?.task)
    var theirTask = theirLineage.takingLaterValues(from: ourLineage, base: base?.task)
    if let base = base?.task, TaskLineage.conflicts(base: base, ourTask, theirTask).contains(.status) {
      ourTask = ourLineage.dating(ourTask, after: base)
      theirTask = theirLineage.dating(theirTask, after: base)
    }
    ours = try ours.updated(to: ourTask)
    theirs = try theirs.updated(to: theirTask)
  }
}
