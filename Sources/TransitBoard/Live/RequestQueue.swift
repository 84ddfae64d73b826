import TransitService
import TransitSystem

/// The board's requests that have no answer yet, each run on a thread of its own when its turn comes.
final class RequestQueue {
  struct Entry {
    let request: Request
    /// The form that it came from, to be opened again should it be refused.
    let form: Form?
    fileprivate var job: BackgroundJob<Reply<Request.Outcome>>?
  }

  typealias Answer = (entry: Entry, reply: Reply<Request.Outcome>)

  private let service: Service
  private let alarm: Alarm
  private var entries: [Entry] = []

  /// - Parameter alarm: Rung whenever a request has its answer.
  init(for service: Service, ringing alarm: Alarm) {
    self.service = service
    self.alarm = alarm
  }

  /// Oldest first.
  var pending: [Request] { entries.map(\.request) }

  var pendingForms: [Form] { entries.compactMap(\.form) }

  func add(_ request: Request, from form: Form? = nil) {
    entries.append(Entry(request: request, form: form))
    startThoseWhoseTurnItIs()
  }

  /// Takes out the oldest request that has its answer.
  func takeAnswer() -> Answer? {
    entries.firstIndex { $0.job?.isFinished == true }.flatMap(take)
  }

  /// Waits for the oldest request, and takes it out. Nil if there is none.
  func awaitAnswer() -> Answer? { entries.indices.first.flatMap(take) }

  private func take(at index: Int) -> Answer? {
    let entry = entries.remove(at: index)
    guard let reply = entry.job?.wait() else { return nil }
    if case .success(.turnedSyncOn) = reply.result { entries.append(Entry(request: .catchUp, form: nil)) }
    if case .failure = reply.result, entry.request.isUserChange {
      // An undo that was meant for this change would take back an older one.
      entries.removeAll { if case .undo = $0.request { true } else { false } }
    }
    startThoseWhoseTurnItIs()
    return (entry, reply)
  }

  /// Each waits for the user's changes before it, and for nothing else.
  private func startThoseWhoseTurnItIs() {
    for (index, entry) in entries.enumerated() {
      entries[index].job =
        entry.job
        ?? BackgroundJob(ringing: alarm) { [service, request = entry.request] in request.send(to: service) }
      if entry.request.isUserChange { break }
    }
  }
}
