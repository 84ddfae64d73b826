import TransitBase
import TransitGit
import TransitSystem

/// What Transit takes from the world around it, and where it reports to. Below the front ends, nothing prints.
package struct Environment: Sendable {
  /// Hears of things while they happen.
  package struct Listener: Sendable {
    package var warning: @Sendable (Message) -> Void = { _ in }
    /// A task or project that cannot be read, and is left out.
    package var brokenFile: @Sendable (Problem) -> Void = { _ in }
    /// How far a long piece of work has come.
    package var progress: @Sendable (_ activity: String, _ done: Int, _ total: Int) -> Void = { _, _, _ in }
    /// Is handed all the tasks that a scan has read. A command keeps them to its end, which spares freeing each one.
    package var scanned: @Sendable (any Sendable) -> Void = { _ in }

    package init() {}
  }

  package var workingDirectory: String
  package let zone = TimeZone(offset: Clock.localOffset)
  package var listener = Listener()
  package var programs = Programs()
  /// The real paths of the files that the caller has open in an editor. Nothing that it starts may change them.
  package var openFiles: PathSet = []
  /// False where a tracker that this clone has yet to fetch must be an error, and not a wait.
  package var mayFetchToOpen = true
  private let fixedTime: Timestamp?

  /// - Parameter fixedTime: Nil for the system's clock.
  package init(workingDirectory: String, fixedTime: Timestamp?) {
    self.workingDirectory = workingDirectory
    self.fixedTime = fixedTime
  }

  /// This process's own.
  package init() throws {
    workingDirectory = try Path.resolve(".")
    fixedTime = try ThisProcess.variable("TRANSIT_NOW").map { [zone] text in
      guard let time = Timestamp(text, in: zone) else {
        throw TransitError(
          .invalidInput, "TRANSIT_NOW is \(text.quoted), which is not a time.",
          remedy: "Unset it, or set it to a time such as 2026-03-04T09:30:00Z.")
      }
      return time
    }
  }

  func git(in directory: String) -> Git { Git(in: directory, programs: programs) }

  /// Git's settings as they are where the caller stands.
  func gitConfig() throws -> GitConfig { try GitConfig(git(in: workingDirectory)) }

  func repository(containing directory: String) throws -> Repository? {
    try Repository(containing: directory, programs: programs)
  }

  package func warn(_ message: Message) { listener.warning(message) }

  package func reportProgress(_ activity: String, _ done: Int, _ total: Int) {
    listener.progress(activity, done, total)
  }

  package var now: Timestamp { fixedTime ?? Timestamp(milliseconds: Clock.millisecondsSince1970) }

  /// An absolute path as it is best shown: relative, if it lies below the working directory.
  package func display(_ path: String) -> String {
    Path.relative(path, to: workingDirectory).map { $0.isEmpty ? "." : $0 } ?? path
  }
}
