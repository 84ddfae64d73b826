import TransitBase
import TransitModel

/// The statuses that a task has been in, and since when.
package struct StatusTimeline: Sendable {
  struct Arrival: Sendable {
    let status: Status
    let time: Timestamp
  }

  /// Oldest first. The last is the present status.
  private var arrivals: [Arrival] = []
  /// What it was in, for an unknown time, before the first of those.
  private var earlierStatus: Status?

  /// - Parameter entries: The task's, newest first.
  init(of task: TaskSummary, entries: [LogEntry]) {
    var known = entries.reversed().compactMap(\.arrival).sorted { $0.time < $1.time }
    // Where the record does not start with the task, its oldest change still says what came before.
    if let oldest = entries.last(where: { $0.arrival != nil }), oldest.subject != .existence,
      let status = oldest.from.flatMap(Status.init(rawValue:))
    {
      earlierStatus = status
    }
    // The present status may be uncommitted, or may have won a merge against a later one.
    known.append(
      Arrival(
        status: task.status, time: max(task.datedStatus.changed, known.last?.time ?? task.datedStatus.changed)
      ))
    for arrival in known where arrival.status != arrivals.last?.status { arrivals.append(arrival) }
  }

  /// The time spent in each open status, in the order of the statuses.
  package func spans(until now: Timestamp) -> [(status: Status, span: Span)] {
    let ends = arrivals.dropFirst().map(\.time) + [now]
    let seconds = Dictionary(
      zip(arrivals, ends).map { ($0.status, Span(from: $0.time, to: $1).seconds) }, uniquingKeysWith: +)
    return Status.allCases.filter { !$0.isTerminal }.compactMap { status in
      seconds[status].map { (status, Span(seconds: $0)) }
    }
  }

  package var abandonedFrom: Status? {
    arrivals.last?.status == .abandoned ? arrivals.dropLast().last?.status ?? earlierStatus : nil
  }

  /// When work first began, if that is on record.
  var started: Timestamp? {
    earlierStatus?.column == .inProgress ? nil : arrivals.first { $0.status.column == .inProgress }?.time
  }
}
