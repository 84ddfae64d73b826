import TransitBase
import TransitModel

/// One issue, ready to be merged into its task as that is when it is saved.
struct IssueUpdate {
  let fetched: FetchedIssue
  /// For a task that has none through this bridge yet.
  let link: IssueLink
  let isNewLink: Bool
  /// What a run that was cut short has sent.
  let ownDeliveries: [Delivery]
  let othersDeliveries: [SharedState.PastDelivery]
  /// Committed versions of the task, where those are needed to tell what became of an edit that another clone sent.
  var earlierVersions: [Task] = []

  /// The task with the issue's changes, and with a link that says so.
  func applied(to task: Task, through bridge: Bridge) -> (task: Task, merge: IssueMerge) {
    var link = isNewLink ? link : task[linkThrough: bridge.name] ?? link
    let merge = IssueMerge(of: fetched, into: task, base: takingDeliveries(into: link.agreed, of: task))
    var merged = merge.task
    if link.bridge != bridge.name { merged[linkThrough: link.bridge] = nil }
    link.bridge = bridge.name
    link.agreed = merge.base
    link.end = nil
    merged[linkThrough: link.bridge] = link
    // What was written on one host is not posted to another.
    for var other in merged.issueLinks where other.bridge != bridge.name && !merge.commentsFromHost.isEmpty {
      other.agreed.comments += merge.commentsFromHost.map(CommentRecord.init(keepingPrivate:))
      merged[linkThrough: other.bridge] = other
    }
    return (merged, merge)
  }

  private func takingDeliveries(into original: Base, of task: Task) -> Base {
    var base = original
    for past in othersDeliveries where base.hasMissed(past) {
      base.take(othersDelivery: past.delivery, for: task, earlier: earlierVersions)
    }
    base.lastDelivery = (othersDeliveries.map(\.time) + [base.lastDelivery].compactMap { $0 }).max()
    for delivery in ownDeliveries.compactMap({ $0.confirmed(by: fetched) }) { base.take(delivery) }
    return base
  }
}
