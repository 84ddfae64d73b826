import TransitBase
import TransitJSON
import TransitService
import TransitStore
import TransitSystem

/// `commit --watch`: records hand edits whenever the saving pauses, until it is interrupted.
struct SaveWatcher {
  /// In milliseconds. Some editors save every second or two while someone types.
  private static let pause = 2500
  /// How soon to look again after a failure, or where changes are not reported.
  private static let pollInterval = 5000

  private let session: Session
  private let watcher = FolderWatcher()
  /// What the last pass complained of, so that a file which stays broken is reported once.
  private var complaints: [Message] = []

  init(in session: Session) { self.session = session }

  mutating func run() throws -> Never {
    var service = session.silentService
    // It stays with this tracker, whatever becomes of the settings that led to it.
    service.directory = try session.ask { $0.location() }.root
    session.console.advise("Recording each save. Ctrl-C ends this.")
    while true {
      let folder = service.location().result.success?.folders.first
      let isWatched = try folder.map(watcher.watch) ?? false
      let isRecorded = try record(with: service)
      _ = try watcher.waitForChange(within: isWatched && isRecorded ? nil : Self.pollInterval)
      while try watcher.waitForChange(within: Self.pause) {}
    }
  }

  /// False if it was refused, as during a merge.
  private mutating func record(with service: Service) throws -> Bool {
    let reply = service.commitSaves()
    var current = reply.warnings
    if case .failure(let refusal) = reply.result { current.append(Self.complaint(about: refusal)) }
    current.without(complaints).forEach(session.console.warn)
    complaints = current
    guard let recording = reply.result.success else { return false }
    if !recording.isEmpty {
      let lines = SyncViews(session).lines(for: recording)
      try session.console.print(Output(json: JSON(recording), lines: lines))
    }
    return true
  }

  /// The usual advice is for someone who has just typed a command.
  private static func complaint(about refusal: TransitError) -> Message {
    switch refusal.code {
    case .repositoryBusy: "A git operation is in progress. Saves will be recorded when it has finished."
    case .noTracker: "The tracker is not checked out now. Saves will be recorded when it is back."
    default: refusal.message
    }
  }
}
