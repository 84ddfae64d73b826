import TransitBase
import TransitModel

/// What a run did, or in a dry run would do. One that stops part of the way has still done this much.
package struct BridgeReport {
  package struct Change {
    package let field: String
    /// Empty for a value that is removed.
    package let text: String
  }

  /// What went to one issue.
  package struct Sending {
    package let task: TaskSummary
    /// Nil for an issue that a dry run would create.
    package let url: String?
    package let isNewIssue: Bool
    package var changes: [Change]
  }

  package let bridge: Bridge
  package let isDryRun: Bool
  package internal(set) var received: [TaskChange] = []
  package internal(set) var sent: [Sending] = []
  /// Values that gave way to an issue's.
  package internal(set) var losses: [(task: TaskSummary, loss: String)] = []
  /// How many changes could not be carried over, and will be tried again. Each has had a warning.
  package internal(set) var failureCount = 0
  /// Why it stopped early.
  package internal(set) var refusal: TransitError?

  mutating func note(_ change: Change, for task: TaskSummary, url: String?) {
    if sent.last?.task.uuid != task.uuid {
      sent.append(Sending(task: task, url: url, isNewIssue: false, changes: []))
    }
    sent[sent.count - 1].changes.append(change)
  }
}
