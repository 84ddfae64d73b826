import TransitBase
import TransitJSON
import TransitService
import TransitStore

/// A named JSON operation: one object in, one value out.
package struct Operation: Sendable {
  /// What running it can do, for a caller that must decide whether to ask first.
  package struct Effects: OptionSet, Sendable {
    /// Each run adds something more.
    package static let adds = Effects(rawValue: 1)
    package static let overwrites = Effects(rawValue: 2)

    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }
  }

  package static let all: [Operation] = [
    .createTask, .updateTaskStatus, .queryTasks, .getTask, .updateTask, .updateMetadata, .addComment,
    .createProject, .queryProjects, .getBoard, .getTaskHistory, .getReport, .nextTasks, .claimTask,
    .releaseTask, .updateProject, .undo, .check, .sync, .updateChecklist, .queryViews, .saveView, .removeView,
    .attachFile,
  ]

  package let name: String
  package let summary: String
  package let fields: [Schema.Field]
  package let output: Schema
  package var effects: Effects = []
  /// Whether it looks at every task, and so gains by a snapshot that is kept.
  package var readsAllTasks = false
  let perform: @Sendable (Input, Caller) throws -> JSON

  package static func named(_ name: String) throws(TransitError) -> Operation {
    guard let operation = all.first(where: { $0.name == name }) else {
      let names = all.map(\.name)
      throw TransitError(
        .invalidInput, "Unknown operation \(name.quoted).",
        remedy: "\(Suggestion.hint(for: name, among: names))Use \(names.listed("or")).")
    }
    return operation
  }

  /// The service on which a server is to run it.
  package func service(from original: Service, keeper: SnapshotKeeper) -> Service {
    var service = original
    if readsAllTasks { service.keeper = keeper }
    return service
  }

  package func run(_ input: JSON, for caller: Caller) throws -> JSON {
    try perform(Input(json: Schema.object(fields).read(input)), caller)
  }
}
