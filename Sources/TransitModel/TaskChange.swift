/// A task before and after, and the words for what happened to it.
package struct TaskChange: Sendable {
  /// Nil for a new task.
  package let before: Task?
  package let after: Task

  package init(before: Task?, after: Task) {
    self.before = before
    self.after = after
  }

  /// One short phrase for each thing that differs: `spec → in-progress`.
  package var phrases: [String] {
    guard let before else { return ["new \(after.type.rawValue): \(after.name)"] }
    var phrases: [String] = []
    if before.number != after.number {
      phrases.append("\(before.number == nil ? "number" : "renumber") \(before.handle)")
    }
    if before.status != after.status {
      phrases.append("\(before.status.rawValue) → \(after.status.rawValue)")
    }
    if !before.name.isIdentical(to: after.name) { phrases.append("rename to \(after.name)") }
    if before.type != after.type { phrases.append("type \(before.type.rawValue) → \(after.type.rawValue)") }
    if before.project != after.project { phrases.append("project \(before.project) → \(after.project)") }
    if !before.description.isIdentical(to: after.description) {
      phrases.append(after.description.isEmpty ? "clear description" : "edit description")
    }
    for key in after.metadata.changedKeys(since: before.metadata) {
      phrases.append((after.metadata[key] == nil ? "unset " : "set ") + key)
    }
    return phrases + commentPhrases(since: before)
  }

  private func commentPhrases(since before: Task) -> [String] {
    guard after.comments.starts(with: before.comments) else { return ["edit comments"] }
    let authors = after.comments.dropFirst(before.comments.count).map(\.author).uniqued()
    return authors.map { $0.isEmpty ? "comment" : "comment by \($0)" }
  }
}
