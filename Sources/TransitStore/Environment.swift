import TransitBase
import TransitSystem

/// What a tracker needs from the world around it. The library prints nothing: it hands warnings to `warn`.
package struct Environment {
  package typealias ProgressReport = (_ activity: String, _ done: Int, _ total: Int) -> Void

  package let workingDirectory: String
  package let zone = TimeZone(offset: Clock.localOffset)
  package let warn: (Message) -> Void
  /// Told how far a long piece of work has come.
  package let reportProgress: ProgressReport
  private let fixedTime: Timestamp?

  package init(warn: @escaping (Message) -> Void, progress: @escaping ProgressReport = { _, _, _ in }) throws
  {
    workingDirectory = try Path.resolve(".")
    self.warn = warn
    reportProgress = progress
    fixedTime = try ThisProcess.variable("TRANSIT_NOW").map { [zone] text in
      guard let time = Timestamp(text, in: zone) else {
        throw TransitError(
          .invalidInput, "TRANSIT_NOW is \(text.quoted), which is not a time.",
          remedy: "Unset it, or give one such as 2026-03-04T09:30:00Z.")
      }
      return time
    }
  }

  package var now: Timestamp { fixedTime ?? Timestamp(milliseconds: Clock.millisecondsSince1970) }

  /// An absolute path as it is best shown: relative, if it lies below the working directory.
  package func display(_ path: String) -> String {
    Path.relative(path, to: workingDirectory).map { $0.isEmpty ? "." : $0 } ?? path
  }
}
