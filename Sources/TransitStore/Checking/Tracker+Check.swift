import TransitModel
import TransitSystem

extension Tracker {
  package func check() throws -> [Finding] {
    warnsOfBrokenFiles = false
    return try Checker(self).diagnoses().map(\.finding)
  }

  /// Mends whatever has one right answer, and returns the findings that it acted on.
  ///
  /// The result is committed. During a merge it is staged instead, for the commit that ends the merge.
  package func fix() throws -> [Finding] {
    warnsOfBrokenFiles = false
    var fixed: [Finding] = []
    var paths: PathSet = []
    let isMerging = try repository().operationInProgress() != nil
    try locked {
      // Conflicts go first, since what is behind the markers may have faults of its own.
      let checker = try Checker(self)
      paths.formUnion(try repair(checker.unreadableFiles() + checker.unmarkedConflicts(), noting: &fixed))
      let remaining = try Checker(self).diagnoses().filter { $0.finding.kind != .conflict }
      paths.formUnion(
        try repair(
          remaining.filter { !isMerging || paths.contains($0.path) || $0.finding.kind == .duplicateNumber },
          noting: &fixed))
    }
    if paths.isEmpty { return [] }
    if isMerging {
      let chosen = Set(try scan().tasks.filter { paths.contains($0.path) }.map(\.task.uuid))
      paths.formUnion(giveNumbersIfPossible(on: .recording(chosen)).map(\.path))
      try locked { try repository().stage(paths.sorted().map(pathInRepository)) }
    } else {
      mayCommit = try mayCommit && settings().commits()
      _ = try recordHandEdits(
        only: paths, trustingNumbersIn: fixed.contains { $0.kind == .conflict } ? paths : [])
    }
    return fixed.sorted { ($0.problem.path, $0.problem.line) < ($1.problem.path, $1.problem.line) }
  }

  /// Returns the paths that it touched or that are to be recorded.
  private func repair(_ diagnoses: [Diagnosis], noting fixed: inout [Finding]) throws -> [String] {
    var paths: PathSet = []
    for diagnosis in diagnoses {
      switch diagnosis.repair {
      case nil: continue
      case .record: break
      case .write(let writes, let removals):
        try save(writes)
        for path in removals { try folder.remove(path) }
        paths.formUnion(writes.map(\.path) + removals)
      }
      paths.insert(diagnosis.path)
      fixed.append(diagnosis.finding)
    }
    return paths.sorted()
  }
}
