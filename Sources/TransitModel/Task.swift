package struct Task: Equatable, Sendable {
  package var uuid: UUID
  /// Nil while the task is provisional.
  package var number: TaskNumber?
  package var name: String
  /// Empty if there is none.
  package var description = ""
  package var type: TaskType
  /// The key of its project.
  package var project: String
  package var created: Timestamp
  package var progress: Progress
  package var metadata = Metadata()
  package var comments: [TaskComment] = []

  /// A new task: a provisional idea.
  package init(uuid: UUID, name: String, type: TaskType, project: String, created: Timestamp) {
    self.uuid = uuid
    self.name = name
    self.type = type
    self.project = project
    self.created = created
    progress = Progress(entering: .idea, at: created)
  }

  package var status: Status { progress.status }

  /// Nil for an open task, even if a hand edit left the time in its file.
  package var completed: Timestamp? { status.isTerminal ? progress.completed : nil }

  /// What to type to name it.
  package var handle: String { number?.description ?? uuid.short }

  /// Oldest first, in an order that every clone agrees on.
  package func isOlder(than other: Task) -> Bool { (created, uuid) < (other.created, other.uuid) }

  /// Provisional tasks will get higher numbers than any other, oldest first.
  package func hasLowerNumber(than other: Task) -> Bool {
    number == other.number ? isOlder(than: other) : number?.value ?? .max < other.number?.value ?? .max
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
}
