import TransitModel
import TransitSystem

/// Mends whatever has one right answer.
///
/// The result is committed. During a merge it is staged instead, for the commit that ends the merge.
package struct Mender {
  private let writer: Writer

  package init(with writer: Writer) { self.writer = writer }

  private var workspace: Workspace { writer.workspace }

  /// Returns the findings that it acted on.
  package func run() throws -> [Finding] {
    var mended: [Diagnosis] = []
    let isMerging = try workspace.repository().operationInProgress() != nil
    try writer.transact(evenDuringGitOperation: true) { transaction in
      // Conflicts go first, since what is behind the markers may have faults of its own.
      try repair(Checker(transaction.snapshot).brokenFiles(), in: transaction, noting: &mended)
      let touched = PathSet(mended.flatMap(\.paths))
      let remaining = try Checker(workspace.snapshot()).diagnoses().filter { $0.finding.kind != .conflict }
      let chosen = remaining.filter {
        !isMerging || touched.contains($0.path) || $0.finding.kind == .duplicateNumber
      }
      try repair(chosen, in: transaction, noting: &mended)
    }
    let fixed = mended.map(\.finding)
    let paths = PathSet(mended.flatMap(\.paths))
    if paths.isEmpty { return [] }
    if isMerging {
      try numberAndStage(paths)
    } else {
      let trusted = fixed.contains { $0.kind == .conflict } ? paths : []
      _ = try HandEditRecorder(with: writer, trustingNumbersIn: trusted).record(only: paths)
    }
    return fixed.sorted { ($0.problem.path, $0.problem.line) < ($1.problem.path, $1.problem.line) }
  }

  /// - Parameter mended: Takes each diagnosis as soon as it is acted on, since a later one may fail and be tried again.
  private func repair(_ diagnoses: [Diagnosis], in transaction: Transaction, noting mended: inout [Diagnosis])
    throws
  {
    for diagnosis in diagnoses where diagnosis.repair != nil {
      if case .write(let writes, let removals) = diagnosis.repair {
        try transaction.save(writes)
        for path in removals { try transaction.remove(path) }
      }
      mended.append(diagnosis)
    }
  }

  private func numberAndStage(_ mendedPaths: PathSet) throws {
    let chosen = try workspace.snapshot().scan().uuids(at: mendedPaths)
    var paths = mendedPaths
    paths.formUnion(Numbering(.recording(chosen), with: writer).runOrWarn().map(\.path))
    try writer.transact(evenDuringGitOperation: true) { transaction in
      paths.formUnion(try Checker(transaction.snapshot).pathsThatBothSidesLeft())
      try workspace.repository().stage(paths.sorted().map(workspace.pathInRepository))
    }
  }
}
