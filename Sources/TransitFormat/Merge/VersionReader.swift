import TransitBase
import TransitModel

/// Reads versions of one task's file, including those from when it was still a note, or a copy of another task.
struct VersionReader {
  /// The task whose identity those early versions get.
  private let model: Task
  private let copiedFrom: UUID?
  private let context: TaskFile.Context

  /// - Parameter model: Nil where no version is a task yet.
  init(model: Task?, copiedFrom: UUID?, context: TaskFile.Context) {
    self.model =
      model
      ?? Task(
        uuid: .derived(from: ""), name: "Note", type: .standard, project: "none",
        created: Timestamp(seconds: 0))
    self.copiedFrom = copiedFrom
    self.context = context
  }

  /// Nil for a damaged file, which has no fields to merge.
  func file(from bytes: [UInt8]) -> TaskFile? {
    Result {
      try HandwrittenFile(bytes: bytes).map(completed)
        ?? withOwnIdentity(TaskFile(bytes: bytes, context: context))
    }.success
  }

  /// Nil also for another task that once had the path.
  func sameTask(from bytes: [UInt8]) -> TaskFile? {
    file(from: bytes).flatMap { $0.task.uuid == model.uuid ? $0 : nil }
  }

  private func completed(_ note: HandwrittenFile) throws -> TaskFile {
    var blank = Task(
      uuid: model.uuid, name: model.name, type: .standard, project: model.project, created: model.created)
    blank.number = model.number
    return try note.completed(from: blank, context: context)
  }

  private func withOwnIdentity(_ file: TaskFile) throws -> TaskFile {
    guard file.task.uuid == copiedFrom else { return file }
    var task = file.task
    task.uuid = model.uuid
    task.number = model.number
    task.created = model.created
    return try file.updated(to: task)
  }
}
