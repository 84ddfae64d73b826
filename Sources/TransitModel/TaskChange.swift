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
    return TaskField.differing(between: before, and: after).map { phrase(for: $0, since: before) }
      + commentPhrases(since: before)
  }

  /// Whether it names other tasks than before, as its parent or its blockers.
  package var changesLinks: Bool {
    Plan.Field.links.contains { before?.plan[$0] ?? [] != after.plan[$0] }
  }

  /// All the phrases, or something to say where there are none.
  package var summary: String {
    guard phrases.isEmpty else { return phrases.joined(separator: ", ") }
    return before?.datedStatus == after.datedStatus ? "edit" : "date its status"
  }

  private func phrase(for field: TaskField, since before: Task) -> String {
    let old = field.text(in: before)
    let new = field.text(in: after)
    let step = "\(old ?? "none") → \(new ?? "none")"
    return switch field {
    case .number: "\(old == nil ? "number" : "renumber") \(before.handle)"
    case .status: step
    case .name: "rename to \(after.name)"
    case .plan where old == nil: "\(field.key) \(new ?? "")"
    case .plan where new == nil: "unset \(field.key)"
    case .type, .project, .plan: "\(field.key) \(step)"
    case .description:
      tickPhrase ?? attachPhrase(since: before) ?? (new == nil ? "clear description" : "edit description")
    case .metadata(let key) where key.hasPrefix(IssueLink.baseKeyStart): "sync with its issue"
    case .metadata(let key): (new == nil ? "unset " : "set ") + key
    }
  }

  /// The items that were ticked or cleared, if nothing else in the description has changed.
  var toggledItems: [Checklist.Item]? {
    before.flatMap { Checklist(in: after.description).items(toggledSince: $0.description) }.flatMap {
      $0.isEmpty ? nil : $0
    }
  }

  private var tickPhrase: String? {
    guard let items = toggledItems else { return nil }
    let parts = [("tick", items.filter(\.isTicked)), ("untick", items.filter { !$0.isTicked })].filter {
      !$0.1.isEmpty
    }
    let phrase = parts.map { verb, items in "\(verb) \(items.map { String($0.number) }.listed("and"))" }
      .joined(separator: ", ")
    return phrase + " (\(Checklist(in: after.description).progress))"
  }

  private func attachPhrase(since before: Task) -> String? {
    guard before.description.lines.filter({ !$0.isEmpty }).without(after.description.lines).isEmpty else {
      return nil
    }
    let added = after.description.lines.without(before.description.lines)
    return AttachmentLink.all(makingUp: added).map { links in
      "attach " + (links.count <= 2 ? links.map(\.title).listed("and") : links.count.counting("file"))
    }
  }

  private func commentPhrases(since before: Task) -> [String] {
    guard after.comments.starts(with: before.comments) else { return ["edit comments"] }
    let authors = after.comments.dropFirst(before.comments.count).map(\.author).uniqued()
    return authors.map { $0.isEmpty ? "comment" : "comment by \($0)" }
  }
}
