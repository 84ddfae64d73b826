import TransitJSON
import TransitStore

extension Command {
  static let commit = Command(
    name: "commit", group: .share, summary: "Record hand edits",
    details: """
      A status changed by hand gets its dates, new files become tasks, provisional tasks get numbers, and all of it is \
      committed. A file that cannot be read is left out, and the exit code is then 1.
      """,
    options: [.numbersOnly],
    examples: ["transit commit", "echo '# Call the bank' > .transit/tasks/bank.md && transit commit"]
  ) { invocation, session in
    if invocation.has(.numbersOnly) {
      var recording = RecordedChanges.empty
      recording.tasks = try session.ask { $0.giveNumbers() }
      return Output(json: JSON(recording), lines: SyncViews(session).lines(for: recording))
    }
    let recording = try session.ask { $0.commitHandEdits() }
    let lines = SyncViews(session).lines(for: recording)
    var output = Output(
      json: JSON(recording),
      lines: lines.isEmpty && recording.skipped.isEmpty ? ["Nothing to commit."] : lines)
    output.status = recording.skipped.isEmpty ? 0 : 1
    return output
  }
}

extension Option {
  fileprivate static let numbersOnly = Option(
    name: "numbers-only", help: "Only give provisional tasks their numbers")
}
