import TransitBase

/// A whole task. The fields of its summary can be used as its own.
@dynamicMemberLookup
package struct Task: Equatable, Sendable {
  package var summary: TaskSummary
  /// Empty if there is none.
  package var description = ""
  package var metadata = Metadata()
  package var comments: [TaskComment] = []

  /// A new task: a provisional idea.
  package init(uuid: UUID, name: String, type: TaskType, project: String, created: Timestamp) {
    summary = TaskSummary(uuid: uuid, name: name, type: type, project: project, created: created)
  }

  package subscript<Value>(dynamicMember field: KeyPath<TaskSummary, Value>) -> Value {
    summary[keyPath: field]
  }

  package subscript<Value>(dynamicMember field: WritableKeyPath<TaskSummary, Value>) -> Value {
    get { summary[keyPath: field] }
    set { summary[keyPath: field] = newValue }
  }
}

package struct TaskComment: Hashable, Sendable {
  /// Empty for text that someone typed under the comments heading without a byline.
  package let author: String
  package let isAgent: Bool
  /// Nil for text without a byline.
  package let created: Timestamp?
  package let text: String

  package init(author: String, isAgent: Bool = false, created: Timestamp?, text: String) {
    self.author = author
    self.isAgent = isAgent
    self.created = created?.wholeSeconds
    self.text = text
  }

  package var agentMark: String { isAgent ? " (agent)" : "" }
}
