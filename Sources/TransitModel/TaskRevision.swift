import TransitBase

/// A task's values at one time, in a form that a caller can hand back with a change.
///
/// It holds a short digest of each field, so nothing is stored for it, and it tells which fields have changed since.
package struct TaskRevision: Sendable, CustomStringConvertible {
  private static let keyLength = 4
  private static let valueLength = 6

  private let task: String
  /// Each is the digest of a key, and then that of its value. A field that is not set has none.
  private let entries: [String]

  package init(of task: Task) {
    let fields = TaskField.all(in: task).compactMap { field in field.text(in: task).map { (field.key, $0) } }
    // No edit conflicts with a comment, but a caller may compare two revisions to learn whether anything has changed.
    let comments =
      task.comments.isEmpty ? [] : [("comments", task.comments.map(\.text).joined(separator: "\0"))]
    self.task = Self.digest(of: task.uuid.description, length: Self.valueLength)
    entries = (fields + comments).map { key, value in
      Self.digest(of: key, length: Self.keyLength) + Self.digest(of: value, length: Self.valueLength)
    }
  }

  package init(spelled text: String) throws(TransitError) {
    let parts = text.trimmed.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    guard parts.count > 1, parts[0].count == Self.valueLength,
      parts.dropFirst().allSatisfy({ $0.count == Self.keyLength + Self.valueLength })
    else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a revision.",
        remedy: "Give the 'revision' of the task as you read it.")
    }
    task = parts[0]
    entries = Array(parts.dropFirst())
  }

  package var description: String { ([task] + entries).joined(separator: ".") }

  /// Refuses if any of the fields has another value now than it had in this revision.
  func requireUnchanged(_ fields: [TaskField], in current: Task) throws(TransitError) {
    let now = TaskRevision(of: current)
    guard now.task == task else {
      throw TransitError(
        .conflict, "The revision belongs to another task, not to \(current.handle). Nothing was changed.",
        remedy: "Read the task again. If its number has changed, name it by its UUID.")
    }
    let changed = fields.filter { !agrees(with: now, on: $0) }
    guard !changed.isEmpty else { return }
    let values = changed.map { "\($0.key) is now \($0.text(in: current)?.quoted ?? "not set")" }
    throw TransitError(
      .conflict,
      "\(current.handle) has changed since you read it: \(values.listed("and")). Nothing was changed.",
      remedy: "Read the task again, and send the change with its new revision if it still applies.")
  }

  package func agrees(with other: TaskRevision, on field: TaskField) -> Bool {
    entries(for: field) == other.entries(for: field)
  }

  private func entries(for field: TaskField) -> [String] {
    let key = Self.digest(of: field.key, length: Self.keyLength)
    return entries.filter { $0.hasPrefix(key) }
  }

  private static func digest(of text: String, length: Int) -> String {
    let digits = String(UUID.hash(of: text, startingAt: 1), radix: 36)
    return String((String(repeating: "0", count: length) + digits).suffix(length))
  }
}
