import TransitModel
import TransitTracker

/// A named JSON operation: one object in, one value out.
package struct Operation: Sendable {
  package static let all: [Operation] = [
    .createTask, .updateTaskStatus, .queryTasks, .getTask, .updateTask, .updateMetadata, .addComment,
    .createProject,
    .queryProjects, .getTaskHistory, .getReport,
  ]

  package let name: String
  package let summary: String
  package let fields: [Schema.Field]
  let perform: @Sendable (Input, Tracker) throws -> JSON

  package static func named(_ name: String) throws(TransitError) -> Operation {
    guard let operation = all.first(where: { $0.name == name }) else {
      let names = all.map(\.name)
      throw TransitError(
        .invalidInput, "Unknown operation \(name.quoted).",
        remedy: Suggestion.hint(for: name, among: names) + "Use \(names.listed("or")).")
    }
    return operation
  }

  package func run(_ input: JSON, on tracker: Tracker) throws -> JSON {
    try Schema.object(fields).check(input)
    return try perform(Input(json: input), tracker)
  }
}
