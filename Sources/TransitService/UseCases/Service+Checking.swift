import TransitBase
import TransitModel
import TransitStore

/// What `check` has mended, and what is still wrong.
package struct CheckResult {
  package let fixed: [Finding]
  package let findings: [Finding]

  package var hasErrors: Bool { findings.contains { $0.severity == .error } }
}

extension Service {
  /// Applies the rules to hand edits, makes tasks of new files, and commits it all.
  package func commitHandEdits() -> Reply<RecordedChanges> {
    write(committing: .always) { try HandEditRecorder(with: $0).record() }
  }

  /// Numbers the provisional tasks, if the counter can be reached.
  package func giveNumbers() -> Reply<[TaskChange]> {
    write { Numbering(.catchingUp, with: $0).runOrWarn().map(\.change) }
  }

  /// - Parameter fixing: First mends whatever has one right answer.
  package func check(fixing: Bool) -> Reply<CheckResult> {
    var unreadableConfig: Problem?
    func opening(in environment: Environment) throws -> Workspace {
      do {
        return try open(in: environment)
      } catch let problem as Problem {
        unreadableConfig = problem
        throw problem
      }
    }
    // The findings name each broken file, so no warning need.
    let reply = write(warnsOfBrokenFiles: false, opening: opening) { writer in
      let fixed = fixing ? try Mender(with: writer).run() : []
      let findings = try writer.workspace.snapshot().findings()
      let remaining = Set(findings.map(\.problem))
      return CheckResult(fixed: fixed.filter { !remaining.contains($0.problem) }, findings: findings)
    }
    guard let unreadableConfig else { return reply }
    let result = CheckResult(fixed: [], findings: [Finding(.unreadable, .error, unreadableConfig)])
    return Reply(result: .success(result), warnings: reply.warnings)
  }
}
