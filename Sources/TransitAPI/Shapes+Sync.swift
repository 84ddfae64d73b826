import TransitFormat
import TransitJSON
import TransitModel
import TransitStore
import TransitSync
import TransitViews

extension JSON {
  package init(_ recording: RecordedChanges) {
    self = [
      "tasks": JSON(changes: recording.tasks),
      "deleted": .array(recording.deleted.map { JSON(named: $0.summary) }),
      "others": .array(recording.others.map { .string("\($0.name): \($0.summary)") }),
      "skipped": .array(recording.skipped.map { JSON($0.refusal) }),
      "leftOut": .array(recording.leftOut.map { JSON($0) }),
    ]
  }

  package init(_ report: SyncReport) {
    self = [
      "upstream": .string(report.upstream),
      "committed": JSON(report.recorded),
      "received": JSON(changes: report.received),
      "losses": .array(report.losses.map { JSON($0.loss, owner: $0.owner) }),
      "numbered": JSON(changes: report.numbered),
      "closed": JSON(changes: report.closed), "sent": JSON(changes: report.sent),
      "commitsReceived": .integer(report.commitsReceived),
      "commitsSent": .integer(report.commitsSent),
      "commitsHeld": .integer(report.commitsHeld),
    ]
  }

  package init(_ loss: MergeLoss, owner: String) {
    self = [
      "owner": .string(owner), "field": .string(loss.field), "kept": .string(loss.kept),
      "lost": .string(loss.lost),
    ]
  }

  package init(_ status: SyncStatus) {
    self = [
      "path": .string(status.path), "placement": .string(status.placement.rawValue),
      "branch": JSON(status.branch),
      "remote": JSON(status.remote),
      "upstream": JSON(status.upstream),
      "sync": .string(status.mode.rawValue),
      "counter": ["ref": .string(status.counterRef), "next": JSON(status.nextNumber)],
      "ahead": .integer(status.ahead),
      "behind": .integer(status.behind),
      "provisional": .array(status.provisional.map(JSON.init(named:))),
      "uncommitted": .array(status.uncommitted.map(JSON.string)),
      "leftOut": .array(status.leftOut.map { JSON($0) }),
      "lateEdits": JSON(status.formerPlace), "lastSync": JSON(status.lastSync?.description),
      "lastFailure": status.lastFailure.map {
        ["date": .string($0.time.description), "message": .string($0.message)]
      } ?? .null,
      "problems": .array(status.problems.map { JSON($0) }),
    ]
  }

  private init(_ problem: SetUpProblem) {
    self = [
      "subject": .string(problem.subject.rawValue), "message": .string(problem.cause),
      "hint": .string(problem.remedy.shellText),
    ]
  }

  package init(_ edits: LateEdits.OnBranch) {
    self = [
      "branch": .string(edits.branch), "changed": .array(edits.changed.map(JSON.string)),
      "deleted": .array(edits.deleted.map(JSON.string)),
    ]
  }

  private init(_ place: FormerPlace) {
    let uncommitted: JSON = [
      "branch": .null, "changed": .array(place.uncommitted.map(JSON.string)), "deleted": .array([]),
    ]
    self = .array(place.branches.map { JSON($0) } + (place.uncommitted.isEmpty ? [] : [uncommitted]))
  }

  private init(_ file: LeftOutFile) {
    self = ["path": .string(file.path), "reason": .string(file.reason.rawValue)]
  }

  package init(named task: TaskSummary) { self = JSON(identity: task).adding(["name": .string(task.name)]) }

  package init(changes: [TaskChange]) {
    self = .array(
      changes.map { JSON(named: $0.after.summary).adding(["changes": .array($0.phrases.map(JSON.string))]) })
  }
}
