import TransitModel
import TransitSystem

extension Workspace {
  package func check() throws -> [Finding] {
    return try Checker(self).diagnoses().map(\.finding)
  }

  /// Mends whatever has one right answer, and returns the findings that it acted on.
  ///
  /// The result is committed. During a merge it is staged instead, for the commit that ends the merge.
  package func fix() throws -> [Finding] {
    var mended: [Diagnosis] = []
    let isMerging = try repository().operationInProgress() != nil
    try locked {
      // Conflicts go first, since what is behind the markers may have faults of its own.
      try repair(Checker(self).brokenFiles(), noting: &mended)
      let touched = PathSet(mended.flatMap(\.paths))
      let remaining = try Checker(self).diagnoses().filter { $0.finding.kind != .conflict }
      try repair(
        remaining.filter { !isMerging || touched.contains($0.path) || $0.finding.kind == .duplicateNumber },
        noting: &mended)
    }
    let fixed = mended.map(\.finding)
    var paths = PathSet(mended.flatMap(\.paths))
    if paths.isEmpty { return [] }
    if isMerging {
      let chosen = Set(try scan().tasks.filter { paths.contains($0.path) }.map(\.task.uuid))
      paths.formUnion(giveNumbersIfPossible(on: .recording(chosen)).map(\.path))
      paths.formUnion(try Checker(self).pathsThatBothSidesLeft())
      try locked { try repository().stage(paths.sorted().map(pathInRepository)) }
    } else {
      mayCommit = try mayCommit && settings().commits()
      _ = try recordHandEdits(
        only: paths, trustingNumbersIn: fixed.contains { $0.kind == .conflict } ? paths : [])
    }
    return fixed.sorted { ($0.problem.path, $0.problem.line) < ($1.problem.path, $1.problem.line) }
  }

  /// - Parameter mended: Takes each diagnosis as soon as it is acted on, since a later one may fail and be tried again.
  private func repair(_ diagnoses: [Diagnosis], noting mended: inout [Diagnosis]) throws {
    for diagnosis in diagnoses where diagnosis.repair != nil {
      if case .write(let writes, let removals) = diagnosis.repair {
        try save(writes)
        for path in removals { try folder.remove(path) }
      }
      mended.append(diagnosis)
    }
  }
}
