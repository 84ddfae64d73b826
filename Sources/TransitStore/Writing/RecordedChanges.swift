import TransitBase
import TransitModel

/// What one commit of hand edits, or one undo, has changed.
package struct RecordedChanges {
  package var tasks: [TaskChange] = []
  package var deleted: [Task] = []
  /// Projects and the tracker's own files: what each is called, and what happened to it.
  package var others: [(name: String, summary: String)] = []
  /// Edited files that cannot be read, and were left uncommitted.
  package var skipped: [Problem] = []
  package var leftOut: [LeftOutFile] = []
  var paths: [String] = []

  package static var empty: RecordedChanges { RecordedChanges() }

  package var isEmpty: Bool { paths.isEmpty }

  /// Adds what a later pass recorded. What that left out is all that is left out.
  package mutating func append(_ later: RecordedChanges) {
    tasks += later.tasks
    deleted += later.deleted
    others += later.others
    paths += later.paths
    skipped = later.skipped
    leftOut = later.leftOut
  }
}
