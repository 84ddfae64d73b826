/// A refusal as data, which each front end shows in its own way.
@usableFromInline
package struct TransitError: Error, Equatable {
  @usableFromInline
  package enum Code: String, CaseIterable, Sendable {
    case taskNotFound = "TASK_NOT_FOUND"
    case ambiguousTask = "AMBIGUOUS_TASK"
    case projectNotFound = "PROJECT_NOT_FOUND"
    case ambiguousProject = "AMBIGUOUS_PROJECT"
    case duplicateProject = "DUPLICATE_PROJECT"
    case viewNotFound = "VIEW_NOT_FOUND"
    case noProjects = "NO_PROJECTS"
    case invalidStatus = "INVALID_STATUS"
    case invalidType = "INVALID_TYPE"
    case invalidInput = "INVALID_INPUT"
    case invalidUsage = "INVALID_USAGE"
    case invalidFile = "INVALID_FILE"
    case unsupportedFormat = "UNSUPPORTED_FORMAT"
    case noTracker = "NO_TRACKER"
    case repositoryBusy = "REPOSITORY_BUSY"
    case noRemote = "NO_REMOTE"
    case syncOff = "SYNC_OFF"
    case remoteUnreachable = "REMOTE_UNREACHABLE"
    case remoteRefused = "REMOTE_REFUSED"
    case rateLimited = "RATE_LIMITED"
    case syncBlocked = "SYNC_BLOCKED"
    case unpublishedCode = "UNPUBLISHED_CODE"
    case alreadyClaimed = "ALREADY_CLAIMED"
    case nothingToClaim = "NOTHING_TO_CLAIM"
    case blockerCycle = "BLOCKER_CYCLE"
    case parentCycle = "PARENT_CYCLE"
    case nothingToUndo = "NOTHING_TO_UNDO"
    case undoConflict = "UNDO_CONFLICT"
    case conflict = "CONFLICT"
    case editorFailed = "EDITOR_FAILED"
    case gitFailed = "GIT_FAILED"
    case systemFailed = "SYSTEM_FAILED"
  }

  package let code: Code
  /// What is wrong, with the value that failed.
  package let cause: String
  /// What was expected, or what to do.
  package let remedy: Message

  /// The text that was refused, split where the fault is, for a front end that can point at that.
  package var excerpt: Excerpt?

  package struct Excerpt: Equatable, Sendable {
    package let before: String
    package let rest: String

    /// - Parameter offset: In Unicode scalars.
    package init(of text: String, splitAt offset: Int) {
      before = String(text.unicodeScalars.prefix(offset))
      rest = String(text.unicodeScalars.dropFirst(offset))
    }
  }

  package init(_ code: Code, _ cause: String, remedy: Message) {
    self.code = code
    self.cause = cause
    self.remedy = remedy
  }

  package init(missingLibrary name: String, reason: String) {
    self.init(
      .systemFailed, "This command needs the library \(name), which cannot be loaded: \(reason).",
      remedy: "Install the library with your system's package manager. docs/install.md names the packages.")
  }

  package var message: Message { "\(cause) \(remedy)" }
}
