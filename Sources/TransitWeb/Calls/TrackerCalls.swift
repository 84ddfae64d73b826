import TransitAPI
import TransitBase
import TransitHistory
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitSystem
import TransitViews

// What the page asks about the tracker as a whole.
extension PageCall {
  private static let mostMergeNotes = 10

  static let tracker = PageCall("tracker", access: .sharedSnapshot) { _, caller in
    let projects = try caller.ask { $0.projectList(includingArchived: true) }
    return [
      "projects": .array(projects.map { JSON($0.project, activeCount: $0.activeCount) }),
      "views": .array(try caller.ask { $0.views() }.map { JSON($0) }),
    ]
  }

  static let syncState = PageCall("sync_state") { _, caller in
    let state = try caller.ask { $0.syncState() }
    return [
      "mode": .string(state.mode.rawValue), "hasRemote": .bool(state.hasRemote),
      "unpushedCount": .integer(state.unpushedCount), "lastSuccess": JSON(state.lastSuccess?.description),
      "lastFailure": JSON(state.lastFailure),
    ]
  }

  static let checkout = PageCall("checkout") { _, caller in
    [
      "name": .string(Path.name(of: try caller.ask { $0.location() }.root)),
      // Someone whom git does not know can still look. Their first comment or claim says what is missing.
      "user": JSON(Result { try caller.ask { $0.userName() } }.success),
    ]
  }

  static let mergeNotes = PageCall("merge_notes", access: .sharedSnapshot) { _, caller in
    let notes = try caller.ask { $0.mergeNotes() }.prefix(mostMergeNotes)
    let doubled = try caller.ask { $0.tasksWithTwoVersions() }.prefix(mostMergeNotes)
    return [
      "notes": .array(notes.map { JSON(link: $0.task).adding(JSON($0.note)) }),
      "twoVersions": .array(doubled.map(JSON.init(link:))),
    ]
  }

  static let setSyncMode = PageCall(
    "set_sync_mode", fields: [.init("mode", isRequired: true)]
  ) {
    input, caller in
    let change = try caller.ask { $0.changeSetting(.sync, to: input.text("mode")) }
    guard change.hasTurnedSyncOn, case .synced(let attempt) = try caller.ask({ $0.catchUp() }) else {
      return .null
    }
    return JSON(try attempt.completed())
  }

  static let report = PageCall("report", fields: [.init("range"), .init("query")]) { input, caller in
    let range = input.text("range") ?? Report.standardRange.rawValue
    let report = try caller.ask { $0.report(for: .typed(range), of: input.writtenQuery) }
    let bars: [JSON] = (report.cycleTime?.histogram ?? []).map {
      ["label": .string($0.label), "count": .integer($0.count)]
    }
    return JSON(report).adding(["range": .string(range), "cycleTimes": .array(bars)])
  }
}
