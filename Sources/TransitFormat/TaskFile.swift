import TransitBase
import TransitModel

/// A task and the bytes that it was read from.
package struct TaskFile: Sendable {
  /// What reading needs to know beyond the file.
  package struct Context: Sendable {
    /// For times written without an offset.
    let zone: TimeZone
    /// Nil to take the `project` value as it is written.
    let projects: ProjectCatalog?

    package init(zone: TimeZone, projects: ProjectCatalog? = nil) {
      self.zone = zone
      self.projects = projects
    }

    func time(_ text: String) throws -> Timestamp { try FieldValue.time(text, in: zone) }

    func projectKey(_ text: String) throws -> String { try projects?.key(forStored: text) ?? text }
  }

  package let task: Task
  let markdown: MarkdownFile<TaskKey>
  let context: Context

  package init(bytes: [UInt8], context: Context) throws(Problem) {
    try self.init(MarkdownFile(SourceText(file: bytes), hasComments: true), context: context)
  }

  /// A task from history, whose project may be gone by now. Nil if it cannot be read even so.
  package init?(committed bytes: [UInt8], zone: TimeZone, projects: ProjectCatalog?) {
    let attempts = [projects, nil].lazy.map { Context(zone: zone, projects: $0) }
    guard
      let file = attempts.compactMap({ context in
        Result { try TaskFile(bytes: bytes, context: context) }.success
      }).first
    else { return nil }
    self = file
  }

  init(_ markdown: MarkdownFile<TaskKey>, context: Context) throws(Problem) {
    let fields = markdown.fields
    let time = context.time
    var task = Task(
      uuid: try fields.required(.uuid, such: UUID.random().description, FieldValue.uuid),
      name: try markdown.name(of: "task"),
      type: try fields.required(.type, such: TaskType.standard.rawValue, TaskType.init(spelled:)),
      project: try fields.required(
        .project, such: context.projects?.all.first?.key ?? "website", context.projectKey),
      created: try fields.required(.created, such: "2026-03-04", time))
    task.number = try fields.optional(.id, Self.number) ?? nil
    task.datedStatus = DatedStatus(
      status: try fields.required(.status, such: Status.idea.rawValue, Status.init(spelled:)),
      changed: try fields.optional(.statusChanged, time) ?? task.datedStatus.changed,
      completed: try fields.optional(.completed, time))
    task.plan = fields.plan.plan
    task.metadata = try fields.metadata(.metadata)
    task.description = markdown.description
    task.comments =
      CommentSection(under: markdown.commentsHeading, in: markdown.source, zone: context.zone).comments
    self.task = task
    self.markdown = markdown
    self.context = context
  }

  package var bytes: [UInt8] { markdown.source.file }

  /// Whether one of its times has no offset, and so would read differently in another zone.
  package var dependsOnTimeZone: Bool {
    [TaskKey.statusChanged, .completed, .created].contains { key in
      guard let text = markdown.fields[key]?.text?.trimmed, text.utf8.last != UInt8(ascii: "Z") else {
        return false
      }
      return Timestamp(text, in: .utc) != Timestamp(text, in: TimeZone { _ in 1 })
    }
  }

  /// Refuses an edit that would make this another task.
  package func requireSameIdentity(as original: Task) throws(Problem) {
    let fields: [(key: TaskKey, isSame: Bool, value: String)] = [
      (.uuid, task.uuid == original.uuid, original.uuid.description),
      (.id, task.number == original.number, original.number?.description ?? TaskNumber.placeholder),
    ]
    guard let (key, _, value) = fields.first(where: { !$0.isSame }) else { return }
    throw Problem(
      line: markdown.fields.line(of: key), "A task's \(key.rawValue) cannot be changed.",
      remedy: "Put back '\(key.rawValue): \(value)'.")
  }

  /// The numbers and UUIDs that an unreadable file seems to hold. They stay taken.
  package static func salvageIdentity(from bytes: [UInt8]) -> (numbers: [TaskNumber], uuids: [UUID]) {
    // Without zeros, UTF-16 and UTF-32 read as ASCII.
    let lines = String(utf8: bytes.prefix(4096).filter { $0 != 0 && $0 < 0x80 }).lines
    func values(of key: TaskKey) -> [String] {
      lines.compactMap { $0.cut(at: ":") }.filter { $0.before.folded == key.rawValue }
        .compactMap { $0.after.words.first?.filter { $0 != "\"" && $0 != "'" } }
    }
    return (
      values(of: .id).prefix(2).compactMap { TaskNumber($0) },
      values(of: .uuid).prefix(2).compactMap { UUID($0) }
    )
  }

  /// The UUID of a file that may be unreadable. Between conflict markers, it is that of the first side.
  package static func salvageUUID(from bytes: [UInt8]) -> UUID? { salvageIdentity(from: bytes).uuids.first }

  static func number(_ text: String) throws(TransitError) -> TaskNumber? {
    let number = TaskNumber(text)
    guard number != nil || text.folded == TaskNumber.placeholder.folded else {
      throw TransitError(
        .invalidInput, "\(text.quoted) is not a task number.",
        remedy: "Write it like T-42, or leave it empty to get a new number.")
    }
    return number
  }
}
