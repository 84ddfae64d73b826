import TransitBase
import TransitJSON
import TransitModel

/// An operation's input, already checked against its schema, read as the tracker's values.
package struct Input {
  static let taskFields = taskNames + [Schema.Field("task", .object(taskNames))]
  package static let projectFields = [Schema.Field("projectId"), Schema.Field("project")]
  static let dateFilter = Schema.object([
    .init("relative", .word(DateRange.Relative.names)), .init("from"), .init("to"),
  ])
  private static let taskNames = [Schema.Field("displayId", .taskNumber), Schema.Field("taskId")]

  package let json: JSON

  package init(json: JSON) { self.json = json }

  package subscript(key: String) -> JSON? { json[key].flatMap { $0.isNull ? nil : $0 } }

  package func text(_ key: String) -> String? { self[key]?.string }

  package func flag(_ key: String) -> Bool {
    self[key]?.isTrue == true
  }

  package func keyword<Word: Keyword>(_ key: String) throws -> Word? {
    try text(key).map(Word.init(spelled:))
  }

  package func texts(_ key: String) -> [String] { self[key]?.elements.compactMap(\.string) ?? [] }

  func keywords<Word: Keyword>(_ key: String) throws -> [Word] { try texts(key).map(Word.init(spelled:)) }

  package func count(_ key: String) throws -> Int? {
    guard let count = self[key]?.integer else { return nil }
    guard count >= 0 else {
      throw TransitError(.invalidInput, "\(key.quoted) is \(count).", remedy: "Expected 0 or more.")
    }
    return count
  }

  var metadata: [(key: String, value: String?)] {
    self["metadata"]?.members?.map { ($0.key, $0.value.string) } ?? []
  }

  /// The task, by `taskId` if both names are given.
  package func task() throws -> TaskReference {
    let sources = [self, Input(json: self["task"] ?? [:])]
    let numbers = sources.compactMap { $0["displayId"]?.integer }
    let ids = try sources.compactMap { try $0.taskID() }
    guard Set(numbers).count <= 1, Set(ids).count <= 1 else {
      throw TransitError(
        .invalidInput, "The input names one task at the top level and another in 'task'.",
        remedy: "Name it once.")
    }
    if let id = ids.first { return id }
    guard let value = numbers.first else {
      throw TransitError(
        .invalidInput, "No task is named.", remedy: "Expected 'displayId' (an integer) or 'taskId' (a UUID).")
    }
    guard let number = TaskNumber(value) else {
      throw TransitError(
        .taskNotFound, "There is no task with displayId \(value).",
        remedy: "Expected a task's number, from 1 up.")
    }
    return TaskReference(number)
  }

  func project() throws -> ProjectReference? {
    try uuid("projectId").map(ProjectReference.uuid) ?? text("project").map(ProjectReference.typed)
  }

  func dateRange(_ key: String, in calendar: DateRange.Calendar) throws -> DateRange? {
    guard let filter = self[key].map({ Input(json: $0) }) else { return nil }
    if let relative: DateRange.Relative = try filter.keyword("relative") {
      return try DateRange(relative, in: calendar)
    }
    return try DateRange(from: filter.text("from"), to: filter.text("to"), in: calendar)
  }

  private func taskID() throws -> TaskReference? {
    guard let typed = text("taskId")?.withoutSpaceAround else { return nil }
    if IssueLink.number(typed: typed) != nil { return try TaskReference(typed: typed) }
    return try TaskNumber(typed).map(TaskReference.init) ?? uuid("taskId").map(TaskReference.init)
  }

  private func uuid(_ key: String) throws -> UUID? {
    guard let text = text(key) else { return nil }
    guard let uuid = UUID(text.trimmed) else {
      throw TransitError(
        .invalidInput, "\(key.quoted) is \(text.quoted).",
        remedy: "Expected a UUID such as 3f2a9c1e-7b1d-4c55-9a40-0d6f5e2b8a11.")
    }
    return uuid
  }
}
