import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Checker {
  struct Versions {
    let base: [UInt8]?
    let ours: [UInt8]
    let theirs: [UInt8]
  }

  /// The diagnosis for a file with conflict markers; nil for one without.
  func conflict(in bytes: [UInt8], at path: String, line: Int) throws -> Diagnosis? {
    guard let sides = Result(catching: { try ConflictedText(bytes: bytes) }).success ?? nil else {
      return nil
    }
    let versions = Versions(
      base: try ancestor(of: path) ?? sides.base, ours: sides.ours, theirs: sides.theirs)
    return try diagnose(
      versions, in: bytes, at: path, line: line, cause: "A merge left conflict markers here.")
  }

  /// Conflicts that git cannot mark: in UTF-16, or between an edit and a deletion. The file shows only one side.
  func unmarkedConflicts() throws -> [Diagnosis] {
    try lastCommit.unmergedFiles().filter {
      scan.problems[$0.key] == nil && Layout.kind(of: $0.key.text) != .other
    }
    .compactMap { exactPath, stages in
      let path = exactPath.text
      let read = { (blob: ObjectID?) in try blob.map { try workspace.read(blob: $0, at: path) } }
      // A file that someone has changed or removed since is their own answer.
      guard let bytes = try unlessMissing({ try snapshot.read(path) }),
        try bytes == read(stages.ours ?? stages.theirs)
      else { return nil }
      if stages.ours == nil || stages.theirs == nil,
        let moved = try followingMove(of: bytes, at: path, base: read(stages.base))
      {
        return moved
      }
      let versions = Versions(
        base: try read(stages.base), ours: bytes, theirs: try read(stages.theirs) ?? bytes)
      return try diagnose(
        versions, in: bytes, at: path, line: 1, cause: "A merge left this file unresolved.")
    }
  }

  /// Where two sides have each moved a file, git counts its old path as unresolved too.
  func pathsThatBothSidesLeft() throws -> [String] {
    try lastCommit.unmergedFiles().filter { $0.value.ours == nil && $0.value.theirs == nil }.map(\.key.text)
      .filter { !workspace.folder.contains($0) }
  }

  /// Git takes a file that was moved and much changed for a deleted one, and leaves the other side's edit at the old path.
  private func followingMove(of bytes: [UInt8], at path: String, base: [UInt8]?) throws -> Diagnosis? {
    guard let uuid = workspace.readable(task: bytes, projects: nil)?.task.uuid, try !isCopy(uuid, at: path),
      let home = try home(of: uuid, besides: path), let write = try merging(bytes, into: home, base: base)
    else { return nil }
    let problem = problem(
      at: path, line: 1, "One side edited this task, and the other moved it to \(workspace.display(home)).")
    let finding = Finding(
      .conflict, .error, problem, in: Inspection.text(of: bytes),
      fix: Finding.Fix("Merge the edit into the moved file"))
    return Diagnosis(finding: finding, path: path, repair: .write([write], removing: [path]))
  }

  /// Nil if a version cannot be merged into the file at that path.
  func merging(_ version: [UInt8], into path: String, base: [UInt8]?) throws -> FileWrite? {
    let current = try workspace.folder.read(path)
    let versions = Versions(base: base, ours: current, theirs: version)
    guard case .merged(let merged, _) = try outcome(of: versions, at: path) else { return nil }
    return FileWrite(path: path, bytes: merged, replacing: current)
  }

  private func diagnose(_ versions: Versions, in bytes: [UInt8], at path: String, line: Int, cause: String)
    throws -> Diagnosis
  {
    let text = Inspection.text(of: bytes)
    var mending: (fix: Finding.Fix, writes: [FileWrite])?
    switch try outcome(of: versions, at: path) {
    case .merged(let merged, _):
      let fix = Finding.Fix("Merge the two sides field by field", from: text, to: Inspection.text(of: merged))
      mending = (fix, [FileWrite(path: path, bytes: merged, replacing: bytes)])
    case .differentTasks:
      mending = try separating(versions, at: path, replacing: bytes).map {
        (Finding.Fix("Give each of the two tasks its own file"), $0)
      }
    case .conflict: break
    }
    let found =
      mending == nil
      ? problem(at: path, line: line, cause, remedy: "Merge the two sides in an editor.")
      : problem(at: path, line: line, cause)
    return Diagnosis(
      finding: Finding(.conflict, .error, found, in: text, fix: mending?.fix), path: path,
      repair: mending.map { .write($0.writes) })
  }

  func outcome(of versions: Versions, at path: String) throws -> FileMerge.Outcome {
    guard lastCommit.exists else {
      return try FileMerge(
        base: versions.base, ours: versions.ours, theirs: versions.theirs, zone: workspace.environment.zone
      )
      .outcome(as: Layout.kind(of: path), consulting: nil)
    }
    let blobs = VersionMerger.Versions(
      base: try versions.base.map { try workspace.write(blob: $0, at: path) },
      ours: try workspace.write(blob: versions.ours, at: path),
      theirs: try workspace.write(blob: versions.theirs, at: path))
    return try merger(for: path).merge(blobs, at: path)
  }

  /// Another file that is the task itself, and no copy of it.
  func home(of uuid: UUID, besides others: String...) throws -> String? {
    let paths = scan.sharedUUIDs[uuid] ?? scan.tasks.filter { $0.task.uuid == uuid }.map(\.path)
    return try paths.first { try !others.contains(where: $0.isIdentical) && !isCopy(uuid, at: $0) }
  }

  func isCopy(_ uuid: UUID, at path: String) throws -> Bool {
    try lastCommit.exists && merger(for: path).isCopy(of: uuid, at: path)
  }

  /// Git may take a copy for the task's own file, renamed. An edit of the task then arrives at the copy's path.
  private func isCopy(_ version: [UInt8], of uuid: UUID, at path: String) throws -> Bool {
    guard lastCommit.exists else { return false }
    let merger = try merger(for: path)
    let blob = try workspace.write(blob: version, at: path)
    guard try merger.isCopy(blob, of: uuid, at: path) else { return false }
    guard try !merger.began(blob, at: path), let home = try home(of: uuid, besides: path),
      let original = try lastCommit.entry(at: home)?.id
    else { return true }
    return try !merger.areRelated(blob, original, at: path)
  }

  private func merger(for path: String) throws -> VersionMerger {
    VersionMerger(for: [path], between: try workspace.repository().incomingCommits, in: workspace)
  }

  /// One task keeps the file, and the other moves out. The move is listed first, so that a kill loses neither.
  private func separating(_ versions: Versions, at path: String, replacing bytes: [UInt8]) throws
    -> [FileWrite]?
  {
    let sides = [versions.ours, versions.theirs]
    let tasks = sides.map { workspace.readable(task: $0, projects: nil)?.task.summary }
    // A copy has the UUID of another task, whose file is not its home.
    let uuids = try zip(sides, tasks).map { side, task in
      try task.flatMap { try isCopy(side, of: $0.uuid, at: path) ? nil : $0.uuid }
    }
    let homes = try uuids.map { try $0.flatMap { try home(of: $0, besides: path) } }
    let published = try published(at: path)
    let owner = try workspace.keeper(among: tasks.compactMap { $0 })
    let publishedUUID = published.flatMap { workspace.readable(task: $0, projects: nil)?.task.uuid }
    let keeper =
      sides.firstIndex { $0 == published } ?? tasks.firstIndex {
        $0 != nil && $0?.uuid == publishedUUID ?? owner
      } ?? 0
    let leaver = homes.firstIndex { $0 != nil } ?? 1 - keeper
    let staying = FileWrite(path: path, bytes: sides[1 - leaver], replacing: bytes)
    // A rebase replays each later edit at the old path, though the task has moved out already.
    if let home = homes[leaver] {
      return try merging(sides[leaver], into: home, base: versions.base).map { [$0, staying] }
    }
    guard lastCommit.exists else {
      let newPath = Layout.freePath(for: uuids[leaver], leaving: path, isTaken: workspace.folder.contains)
      return [FileWrite(path: newPath, bytes: sides[leaver], replacing: nil), staying]
    }
    let moved = try merger(for: path).displacing(
      workspace.write(blob: sides[leaver], at: path), from: path, isTaken: workspace.folder.contains)
    return [FileWrite(path: moved.path, bytes: moved.bytes, replacing: nil), staying]
  }

  /// What a remote's branch has at a path.
  func published(at path: String) throws -> [UInt8]? {
    guard let repository = try workspace.repositoryIfAny() else { return nil }
    let blob = try repository.objects(
      at: workspace.pathInRepository(path), on: repository.branches().filter(\.isRemote)
    ).first?.id
    return try blob.map { try workspace.read(blob: $0, at: path) }
  }

  /// The version that both sides started from: in the index during a merge, and in history after it was committed.
  private func ancestor(of path: String) throws -> [UInt8]? {
    if let stages = try lastCommit.unmergedFiles()[ExactPath(path)] {
      return try stages.base.map { try workspace.read(blob: $0, at: path) }
    }
    guard lastCommit.exists, case let repository = try workspace.repository(),
      let merge = try repository.lastCommit(touching: workspace.pathInRepository(path), options: ["--merges"])
    else { return nil }
    let base = try repository.mergeBases(ObjectID("\(merge.id)^1"), ObjectID("\(merge.id)^2")).first
    return try base.flatMap { try lastCommit.bytes(at: path, in: $0) }
  }
}
