import TransitModel
import TransitStore

/// What a sync did. One that stops part of the way has still done this much.
package struct SyncReport {
  package var upstream = ""
  /// Where the branch is pushed, if that is not its upstream.
  package var destination: String?
  package var recorded = RecordedChanges.empty
  package var received: [TaskChange] = []
  package var losses: [SyncLoss] = []
  package var numbered: [TaskChange] = []
  /// Finished because a commit on the default branch says so.
  package var closed: [TaskChange] = []
  package var sent: [TaskChange] = []
  package var commitsReceived = 0
  package var commitsSent = 0
  package var createdBranch = false
  /// Commits of code alone that were left unpushed.
  package var commitsHeld = 0
}
