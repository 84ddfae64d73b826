import TransitBase
import TransitModel

/// A task in the form in which its versions here and at its source can be compared.
struct ComparedTask {
  /// Stands for all that the import kept in metadata, which changes as one.
  static let leftovers = TaskField.metadata(Metadata.importPrefix + "*")

  let task: Task
  private let comparable: Task
  let revision: TaskRevision

  /// - Parameter uuids: Those of the tasks that have numbers, since the source knows no numbers.
  init(_ task: Task, inProjectNamed project: String?, uuids: [TaskNumber: UUID]) {
    var plain = task
    plain.number = nil
    plain.project = project?.folded ?? ""
    for field in Plan.Field.links {
      plain.plan.replaceLinks(in: field) { link in
        link.reference.number.flatMap { uuids[$0] }.map(TaskLink.uuid) ?? link
      }
    }
    // Lists are sets.
    for field in Plan.Field.allCases where field.kind.isList {
      plain.plan[field].sort { $0.description < $1.description }
    }
    plain.metadata = Metadata()
    for (key, value) in task.metadata.entries where !key.hasPrefix(Metadata.importPrefix) {
      plain.metadata[key] = value
    }
    let leftovers = task.metadata.entries.filter { Self.isLeftover($0.key) }.map { "\($0)\0\($1)" }
    plain.metadata[Metadata.importPrefix + "*"] = leftovers.sorted().joined(separator: "\0")
    plain.comments = []
    self.task = task
    comparable = plain
    // As a key of its own, each comment can be looked for in a revision.
    for comment in task.comments { plain.metadata[Self.key(for: comment)] = "" }
    revision = TaskRevision(of: plain)
  }

  static func key(for comment: TaskComment) -> String { "\0" + comment.text }

  static func isLeftover(_ key: String) -> Bool {
    key.hasPrefix(Metadata.importPrefix)
      && ![Metadata.importedID, Metadata.importedBase, ProjectPlacement.sourceProjectKey].contains(key)
  }

  func fields(differingFrom other: ComparedTask) -> [TaskField] {
    TaskField.differing(between: comparable, and: other.comparable)
  }
}
