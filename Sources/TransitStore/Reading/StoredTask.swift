import TransitModel
import TransitSystem

/// A task and where its file is, relative to the tracker's folder.
final class StoredTask: Sendable {
  let task: TaskSummary
  let name: String
  /// Those that it passes of the tests of the scan that found it.
  let passed: [ContentTest]
  /// The numbers that its text may mention; nil if the scan did not look.
  let mentions: [TaskNumber]?
  /// Its text and metadata as `TaskContent` packs them, if the snapshot keeps those and the file is regular.
  let content: ArraySlice<UInt8>?
  let irregularFile: IrregularFile?
  private let folder: String

  init(
    task: TaskSummary, folder: String, name: String, passed: [ContentTest], mentions: [TaskNumber]? = nil,
    content: ArraySlice<UInt8>? = nil, irregularFile: IrregularFile? = nil
  ) {
    self.task = task
    self.folder = folder
    self.name = name
    self.passed = passed
    self.mentions = mentions
    self.content = content
    self.irregularFile = irregularFile
  }

  convenience init(
    _ task: Task, path: String, tests: [ContentTest] = [], irregularFile: IrregularFile? = nil
  ) {
    self.init(
      task: task.countedSummary, folder: Path.parent(of: path), name: Path.name(of: path),
      passed: task.passed(of: tests), irregularFile: irregularFile)
  }

  var path: String { Path.join(folder, name) }

  func passing(_ tests: [ContentTest]) -> StoredTask {
    StoredTask(
      task: task, folder: folder, name: name, passed: tests, mentions: mentions, content: content,
      irregularFile: irregularFile)
  }
}
