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

  /// Like `commitHandEdits`, for files that may still be open: a new one that is empty waits for its text.
  /// Nobody has asked for this very commit, so it gives way to the user's own.
  package func commitSaves() -> Reply<RecordedChanges> {
    write(committing: .always) { writer in
      guard try !writer.workspace.repository().hasCommitUnderWay else {
        throw TransitError(.repositoryBusy, "A git commit is in progress.", remedy: "Finish it first.")
      }
      var recorder = HandEditRecorder(with: writer)
      recorder.leavesBlankNotes = true
      return try recorder.record()
    }
  }

  /// Numbers the provisional tasks, if the counter can be reached.
  package func giveNumbers() -> Reply<[TaskChange]> {
    write { Numbering(.catchingUp, with: $0).runOrWarn().map(\.change) }
  }

  /// - Parameter fixing: First mends whatever has one right answer.
  package func check(fixing: Bool) -> Reply<CheckResult> {
    // A warning about a broken file would only repeat a finding.
    reply(warnsOfBrokenFiles: false) { call in
      do {
        let workspace = try call.workspace(for: fixing ? .writing : .reading)
        let fixed = fixing ? try Mender(with: call.writer(for: workspace)).run() : []
        let findings = try workspace.snapshot().findings()
        let remaining = Set(findings.map(\.problem))
        return CheckResult(fixed: fixed.filter { !remaining.contains($0.problem) }, findings: findings)
      } catch let marker as MarkerOutsideRepository {
        call.environment.warn("Nothing was checked. \(marker.refusal.cause)")
        return CheckResult(fixed: [], findings: [])
      } catch let problem as Problem {
        return CheckResult(fixed: [], findings: [Finding(.unreadable, .error, problem)])
      }
    }
  }
}
