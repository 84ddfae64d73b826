import TransitBase
import TransitGit
import TransitSystem

extension TransitError {
  /// Any lower-level error, with a code and a remedy.
  package init(_ error: any Error) {
    switch error {
    case let error as TransitError: self = error
    case let problem as Problem: self = problem.refusal
    case let error as MarkerOutsideRepository: self = error.refusal
    case let error as GitError: self.init(.gitFailed, error.description, remedy: Self.remedy(for: error))
    case let failure as Remote.Failure: self.init(failure)
    case let error as SystemError:
      self.init(.systemFailed, error.description, remedy: Self.remedy(for: error))
    default: self.init(.systemFailed, "\(error).", remedy: "Try again.")
    }
  }

  init(readOnly gitDirectory: String) {
    self.init(
      .systemFailed, "This command needs to write in the git directory, which is read-only here.",
      remedy: "Allow writing to \(gitDirectory). In an agent's sandbox, add it to the writable folders.")
  }

  private init(_ failure: Remote.Failure) {
    let reason = failure.reason.excerpt(300) + (failure.reason.hasSuffix(".") ? "" : ".")
    switch failure.kind {
    case .refused, .missingRef:
      self.init(
        .remoteRefused, "The push to \(failure.remote) was refused: \(reason)",
        remedy: "Check that you may push there, and that any pre-push hook passes.")
    case .refusedFetch:
      self.init(
        .remoteRefused, "The fetch from \(failure.remote) failed: \(reason)",
        remedy: "Check the remote's URL, and that you may read it.")
    case .needsLogin where failure.lacksSSHAgent:
      self.init(
        .remoteUnreachable, "The remote \(failure.remote) requires a login: \(reason)",
        remedy:
          "SSH_AUTH_SOCK is not set, so git could not use an SSH agent. To fix that: \(.provideSSHAgent)")
    case .needsLogin:
      self.init(
        .remoteUnreachable, "The remote \(failure.remote) requires a login: \(reason)",
        remedy: "Set up an SSH agent or a credential helper, or run \(.sync) on a terminal.")
    case .unreachable, .silent:
      self.init(
        .remoteUnreachable, "The remote \(failure.remote) cannot be reached: \(reason)",
        remedy: "Your work is safe here. Run \(.sync) when the remote can be reached again.")
    }
  }

  private static let makeRoom: Message = "Free some space, and try again."

  private static func remedy(for error: GitError) -> Message {
    if error.isLocked {
      return "Let the other git command finish; if none is running, delete that lock file."
    }
    if error.reason.contains("No space left") { return makeRoom }
    if error.reason.contains("dubious ownership") {
      return "Run as the repository's owner, or trust it: git config --global --add safe.directory DIR"
    }
    return "Fix the problem that git reports, and try again."
  }

  private static func remedy(for error: SystemError) -> Message {
    switch error.kind {
    case .missing where error.action == "run git": "Install git."
    case .missing: "Check the path."
    case .denied: "Check its owner and permissions."
    case .full: makeRoom
    case .symbolicLink:
      "Transit does not follow symbolic links in .transit. Replace the link with the real file or folder."
    case .notRegular: "Put a regular file in its place, or remove it."
    case .tooLarge: "Make it smaller."
    case .closedPipe, .other: "Fix that problem, and try again."
    }
  }
}

extension Problem {
  /// A file that could not even be read.
  package init(_ error: any Error) {
    switch error {
    case let problem as Problem: self = problem
    case let error as SystemError where error.kind == .tooLarge: self = .fileTooLarge
    case let error as SystemError:
      self.init("The file cannot be read: \(error.reason).", remedy: TransitError(error).remedy)
    default: self.init(line: 1, TransitError(error))
    }
  }
}
