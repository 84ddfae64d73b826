import TransitSystem

/// A second process of this program, for one job that must not stop half way.
///
/// It has a session of its own, so it finishes even if the command or its process group is killed. That is how git's
/// lock files are taken without ever being stranded.
package enum Helper: String {
  case swapRef = "--helper=swap-ref"
  case updateWorkTree = "--helper=update-work-tree"

  /// If this process was started as a helper, does the job and ends. What it prints is for its parent.
  package static func serveIfAsked() {
    let arguments = ThisProcess.arguments
    guard let job = arguments.first?.flatMap(Helper.init) else { return }
    let fields = arguments.dropFirst().compactMap { $0 }
    do {
      switch job {
      case .swapRef: ThisProcess.end(status: try RefSwap.serve(fields).rawValue)
      case .updateWorkTree: try WorkTreeUpdate.serve(fields)
      }
      ThisProcess.end(status: 0)
    } catch {
      // If even this fails, the parent is dead and nobody is left to tell.
      _ = Result { try StandardStream.error.write(Array(reason(for: error).utf8)) }
      ThisProcess.end(status: 1)
    }
  }

  static let badRequest = GitError("help", reason: "--helper is for Transit's own use")

  private static func reason(for error: any Error) -> String {
    switch error {
    case let failure as Remote.Failure: "\(failure.remote) has files that are needed, but \(failure.reason)"
    case let failure as GitError: failure.reason
    default: "\(error)"
    }
  }
}
