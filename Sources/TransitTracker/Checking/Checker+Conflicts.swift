import TransitFormat
import TransitGit
import TransitModel

extension Checker {
  /// The diagnosis for a file with conflict markers; nil for one without.
  func conflict(in bytes: [UInt8], at path: String, line: Int) throws -> Diagnosis? {
    guard let sides = Result(catching: { try ConflictedText(bytes: bytes) }).success ?? nil else {
      return nil
    }
    let text = Inspection.text(of: bytes)
    let cause = "A merge left conflict markers here."
    func diagnosis(_ fix: Finding.Fix, _ writes: [FileWrite]) -> Diagnosis {
      Diagnosis(
        finding: Finding(.conflict, .error, problem(at: path, line: line, cause), in: text, fix: fix),
        path: path, repair: .write(writes))
    }
    let merge = FileMerge(
      base: try ancestor(of: path) ?? sides.base, ours: MergeSide(sides.ours),
      theirs: MergeSide(sides.theirs), zone: tracker.surroundings.zone)
    switch merge.outcome(as: Layout.kind(of: path)) {
    case .merged(let merged, _):
      let fix = Finding.Fix("Merge the two sides by field", from: text, to: Inspection.text(of: merged))
      return diagnosis(fix, [FileWrite(path: path, bytes: merged, replacing: bytes)])
    case .differentTasks:
      if let writes = try separating([sides.ours, sides.theirs], at: path, replacing: bytes) {
        return diagnosis(Finding.Fix("Give each of the two tasks its own file"), writes)
      }
    case .conflict: break
    }
    let unmendable = problem(
      at: path, line: line, cause, remedy: "Keep the right lines, and delete the markers.")
    return Diagnosis(finding: Finding(.conflict, .error, unmendable, in: text), path: path)
  }

  /// The task that would keep a shared number also keeps the file.
  private func separating(_ versions: [[UInt8]], at path: String, replacing bytes: [UInt8]) throws
    -> [FileWrite]?
  {
    let files = versions.compactMap { tracker.readable(task: $0, projects: nil) }
    guard files.count == 2, let keeper = try tracker.keeper(among: files.map(\.task)) else { return nil }
    let writes = files.map { file in
      file.task.uuid == keeper
        ? FileWrite(path: path, bytes: file.bytes, replacing: bytes)
        : FileWrite(
          path: Layout.provisionalPath(uuidStart: file.task.uuid.short), bytes: file.bytes, replacing: nil)
    }
    // The new file goes first: a kill between the two must not leave one task nowhere.
    return writes.contains { $0.replacing == nil && tracker.folder.contains($0.path) }
      ? nil : writes.sorted { $0.replacing == nil && $1.replacing != nil }
  }

  /// The version that both sides started from: in the index during a merge, and in history after it was committed.
  private func ancestor(of path: String) throws -> [UInt8]? {
    guard lastCommit.exists else { return nil }
    let (repository, fullPath) = (try tracker.repository(), try tracker.pathInRepository(path))
    if let staged = try repository.unmergedFiles(under: fullPath)[fullPath] {
      return try staged.map { try tracker.read(blob: $0, at: path) }
    }
    guard let merge = try repository.lastCommit(touching: fullPath, options: ["--merges"]) else { return nil }
    let base = try repository.mergeBases(ObjectID("\(merge.id)^1"), ObjectID("\(merge.id)^2")).first
    return try base.flatMap { try lastCommit.bytes(at: path, in: $0) }
  }
}
