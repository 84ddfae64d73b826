import TransitBase
import TransitModel

/// A task in the form in which its versions here and at its source can be compared.
struct ComparedTask {
  /// Stands for all that the import kept in metadata, which changes as one.
  static let leftovers = TaskField.metadata(leftoversKey)
  private static let leftoversKey = Metadata.importPrefix + "*"

  let task: Task
  private let comparable: Task
  let revision: TaskRevision
  /// What stands for each comment.
  let commentKeys: [String]

  /// - Parameter uuids: Those of the tasks that have numbers, since the source knows no numbers.
  init(_ task: Task, inProjectNamed project: String?, uuids: [TaskNumber: UUID] = [:]) {
    var plain = task
    plain.number = nil
    plain.project = project?.folded ?? ""
    for field in Plan.Field.links {
      plain.plan.replaceLinks(in: field) { $0.byUUID(uuids) }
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
    plain.metadata[Self.leftoversKey] = leftovers.sorted().joined(separator: "\0")
    plain.comments = []
    self.task = task
    comparable = plain
    // As a key of its own, each comment can be looked for in a revision.
    commentKeys = Self.keys(for: task.comments)
    for key in commentKeys { plain.metadata[key] = "" }
    revision = TaskRevision(of: plain)
  }

  /// A second `+1` is another comment.
  private static func keys(for comments: [TaskComment]) -> [String] {
    var counts: [String: Int] = [:]
    return comments.map { comment in
      counts[comment.text, default: 0] += 1
      return "\0\(counts[comment.text, default: 0])\0\(comment.text)"
    }
  }

  static func isLeftover(_ key: String) -> Bool {
    key.hasPrefix(Metadata.importPrefix)
      && ![Metadata.importedID, Metadata.importedBase, ProjectPlacement.sourceProjectKey].contains(key)
  }

  func fields(differingFrom other: ComparedTask) -> [TaskField] {
    TaskField.differing(between: comparable, and: other.comparable)
  }
}

extension TaskLink {
  func byUUID(_ uuids: [TaskNumber: UUID]) -> TaskLink {
    reference.number.flatMap { uuids[$0] }.map(TaskLink.uuid) ?? self
  }
}
