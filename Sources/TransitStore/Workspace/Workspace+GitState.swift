import TransitBase
import TransitGit
import TransitSystem

extension Workspace {
  /// What starts a git command that is to work on the tracker.
  package var gitCommand: String { ownBranch == nil ? "git" : "git -C \(shownFolder.shellWord)" }

  /// The git command that brings back a file or folder of the tracker as it was last committed.
  func commandToRestore(_ path: String) -> String {
    "\(gitCommand) checkout HEAD -- \((ownBranch == nil ? display(path) : path).shellWord)"
  }

  package func requireNoGitOperation() throws {
    guard let operation = try repository().operationInProgress() else { return }
    let ending: Message =
      operation == "bisect"
      ? "End it first: \(gitCommand) bisect reset"
      : "Finish it first, or abort it: \(gitCommand) \(operation) --abort"
    throw TransitError(
      .repositoryBusy, "A git \(operation) is in progress, and ending it could erase this change.",
      remedy: ending)
  }

  package func requireNoUnfinishedCommit() throws {
    guard try repository().isInsideUnfinishedCommit() else { return }
    throw TransitError(
      .repositoryBusy, "This runs in a hook of a git command, which would fail if the branch moved.",
      remedy: "Run it afterwards, or from the post-commit hook.")
  }

  static let identityAdvice: Message =
    #"Tell it: git config --global user.name "Your Name" && git config --global user.email you@example.com"#

  package func identity() throws -> Identity {
    guard let identity = try repository().identity() else {
      throw TransitError(.gitFailed, "Git does not know who you are.", remedy: Self.identityAdvice)
    }
    return identity
  }

  /// The name to put on a comment when none is given.
  package func userName() throws -> String {
    try repositoryIfAny()?.identity()?.author.name ?? settings().config["user.name"] ?? ThisProcess.userName
      ?? "Someone"
  }
}
