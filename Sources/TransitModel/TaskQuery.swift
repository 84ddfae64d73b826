/// Which tasks to show, and in what order. Several values of one filter mean any of them.
package struct TaskQuery: Sendable {
  package var projects: [ProjectReference] = []
  package var statuses: [Status] = []
  package var types: [TaskType] = []
  /// All must hold. A nil value asks only for the key.
  package var metadata: [(key: String, value: String?)] = []
  /// Its words must all occur in the name, the description or the comments.
  package var search = ""
  package var completed: DateRange?
  package var changed: DateRange?
  /// Leaves out finished tasks and archived projects, unless a filter asks for them.
  package var prefersOpen = false
  package var order = TaskOrder.number
  package var limit: Int?

  package init() {}

  package func run(on tasks: [Task], projects catalog: ProjectCatalog) throws -> [Task] {
    let onlyOpen = prefersOpen && statuses.isEmpty && completed == nil
    let keys = try catalog.keys(of: projects, otherwise: onlyOpen ? catalog.active : catalog.all)
    let words = search.folded.words
    let found = tasks.filter { task in
      !(onlyOpen && task.status.isTerminal) && keys.contains(task.project) && matchesFields(of: task)
        && task.contains(allOf: words)
    }
    return Array(order.sort(found, projects: catalog).prefix(limit ?? .max))
  }

  private func matchesFields(of task: Task) -> Bool {
    guard statuses.isEmpty || statuses.contains(task.status), types.isEmpty || types.contains(task.type)
    else {
      return false
    }
    if let changed, !changed.contains(task.progress.changed) { return false }
    if let completed {
      guard let time = task.completed, completed.contains(time) else {
        return false
      }
    }
    return metadata.allSatisfy { key, value in
      value == nil ? task.metadata[key] != nil : task.metadata[key] == value
    }
  }
}

extension ProjectCatalog {
  /// The keys of the projects that a filter names, or of `unfiltered` if it names none.
  func keys(of filter: [ProjectReference], otherwise unfiltered: [Project]) throws -> Set<String> {
    Set((filter.isEmpty ? unfiltered : try filter.map { try find($0) }).map(\.key))
  }
}

extension Task {
  fileprivate func contains(allOf foldedWords: [String]) -> Bool {
    if foldedWords.isEmpty { return true }
    let text = ([name, description] + comments.map(\.text)).joined(separator: "\n").folded
    return foldedWords.allSatisfy { text.contains($0) }
  }
}
