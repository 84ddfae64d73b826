import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Where each side of a merge has moved a file to a path of its own, git merges the two and writes the result to both.
/// It finds moves by likeness, so one of them may really be a copy, which must not be merged with the task.
extension Checker {
  private struct Side {
    let path: String
    /// As its commit has it.
    let bytes: [UInt8]
    /// Nil for a note or a copy.
    let uuid: UUID?
  }

  private struct DoubleMove {
    let ours: Side
    let theirs: Side
    /// What git wrote to both paths.
    let written: [UInt8]
  }

  func doubleMoves() throws -> [Diagnosis] {
    let unmerged = try lastCommit.unmergedFiles().filter { Layout.kind(of: $0.key.text) == .task }
    var bases: [UUID: [UInt8]] = [:]
    for (path, stages) in unmerged {
      guard let bytes = try stages.base.map({ try workspace.read(blob: $0, at: path.text) }),
        let uuid = TaskFile.salvageUUID(from: bytes), stages.ours == nil, stages.theirs == nil
      else { continue }
      bases[uuid] = bytes
    }
    return try doubleMoves(among: unmerged.filter { $0.value.base == nil }).flatMap { move in
      if let uuid = move.ours.uuid, uuid == move.theirs.uuid {
        return try joining(move, base: bases[uuid])
      }
      return try [
        restoring(move.ours, mistakenFor: move.theirs, over: move.written, bases: bases),
        restoring(move.theirs, mistakenFor: move.ours, over: move.written, bases: bases),
      ]
    }
  }

  private func doubleMoves(among added: [ExactPath: Repository.Stages]) throws -> [DoubleMove] {
    try added.compactMap { ourPath, stages in
      guard let blob = stages.ours, stages.theirs == nil,
        let theirPath = added.first(where: { $0.value.ours == nil && $0.value.theirs == blob })?.key
      else { return nil }
      let written = try workspace.read(blob: blob, at: ourPath.text)
      let onDisk = try [ourPath, theirPath].map { path in
        try unlessMissing { try workspace.folder.read(path.text) }
      }
      // A file that someone has changed or removed since is their own answer.
      guard onDisk == [written, written], let ours = try side(at: ourPath.text, in: nil) else { return nil }
      let theirs = try workspace.repository().commitsBeingApplied().compactMap {
        try side(at: theirPath.text, in: $0)
      }
      return theirs.first.map { DoubleMove(ours: ours, theirs: $0, written: written) }
    }
  }

  private func side(at path: String, in commit: ObjectID?) throws -> Side? {
    guard let bytes = try lastCommit.bytes(at: path, in: commit) else { return nil }
    let uuid = try TaskFile.salvageUUID(from: bytes).flatMap {
      try isCopy($0, at: path) ? nil : $0
    }
    return Side(path: path, bytes: bytes, uuid: uuid)
  }

  /// As in `sync`, the task stays at the path that the remote has.
  private func joining(_ move: DoubleMove, base: [UInt8]?) throws -> [Diagnosis] {
    let keepsTheirs = try published(at: move.theirs.path) != nil
    let kept = keepsTheirs ? move.theirs.path : move.ours.path
    let dropped = keepsTheirs ? move.ours.path : move.theirs.path
    let versions = Versions(base: base, ours: move.ours.bytes, theirs: move.theirs.bytes)
    guard case .merged(let merged, _) = try outcome(of: versions, at: kept) else { return [] }
    let cause = "One side moved this task here, and the other to \(workspace.display(kept))."
    let finding = Finding(
      .conflict, .error, problem(at: dropped, line: 1, cause), in: Inspection.text(of: move.written),
      fix: Finding.Fix("Merge the two"))
    let write = FileWrite(path: kept, bytes: merged, replacing: move.written)
    return [Diagnosis(finding: finding, path: dropped, repair: .write([write], removing: [dropped]))]
  }

  private func restoring(_ side: Side, mistakenFor other: Side, over written: [UInt8], bases: [UUID: [UInt8]])
    throws -> Diagnosis
  {
    var repair = Diagnosis.Repair.write([FileWrite(path: side.path, bytes: side.bytes, replacing: written)])
    // The other side has the task too, in a file that git did not recognise.
    if let uuid = side.uuid, let home = try home(of: uuid, besides: side.path, other.path),
      let write = try merging(side.bytes, into: home, base: bases[uuid])
    {
      repair = .write([write], removing: [side.path])
    }
    let cause =
      "Git mistook \(workspace.display(other.path)) for the same file as this one, and mixed the two tasks."
    let finding = Finding(
      .conflict, .error, problem(at: side.path, line: 1, cause), in: Inspection.text(of: written),
      fix: Finding.Fix("Give each task its own text again"))
    return Diagnosis(finding: finding, path: side.path, repair: repair)
  }
}
