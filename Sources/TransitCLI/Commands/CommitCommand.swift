import TransitJSON
import TransitStore

extension Command {
  static let commit = Command(
    name: "commit", group: .share, summary: "Commit the edits that you made to the task files",
    details: """
      Run this after you edit files in .transit. It updates the dates of a changed status, turns new files \
      into tasks, numbers the tasks that have no number yet, and commits the result. A file that cannot be \
      read is left out, and the exit code is then 1. --watch keeps running, and commits shortly after each \
      save.
      """,
    options: [.numbersOnly, .watch],
    examples: [
      "transit commit", "echo '# Call the bank' > .transit/tasks/bank.md && transit commit",
      "transit commit --watch",
    ]
  ) { invocation, session in
    if invocation.has(.watch) {
      guard !invocation.has(.numbersOnly) else {
        throw invocation.misuse("--watch and --numbers-only do not go together.")
      }
      var watcher = SaveWatcher(in: session)
      try watcher.run()
    }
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
  fileprivate static let watch = Option(
    name: "watch", help: "Keep recording saves as they happen, until Ctrl-C")
  fileprivate static let numbersOnly = Option(
    name: "numbers-only", help: "Only number the tasks that have no number yet")
}
