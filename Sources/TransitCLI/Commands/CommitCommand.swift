import TransitAPI
import TransitTracker

extension Command {
  static let commit = Command(
    name: "commit", group: .share, summary: "Record hand edits",
    details: """
      A status changed by hand gets its dates, new files become tasks, provisional tasks get numbers, and all of it is \
      committed. A file that cannot be read is left out, and the exit code is then 1.
      """,
    examples: ["transit commit", "echo '# Call the bank' > .transit/tasks/bank.md && transit commit"]
  ) { _, session in
    let recording = try session.tracker().recordHandEdits()
    let lines = SyncViews(session).lines(for: recording)
    var output = Output(
      json: JSON(recording),
      lines: lines.isEmpty && recording.skipped.isEmpty ? ["Nothing to commit."] : lines)
    output.status = recording.skipped.isEmpty ? 0 : 1
    return output
  }
}
