import TransitModel
import TransitSystem

/// The names of things in a tracker. Paths are relative to its folder.
package enum Layout {
  package static let folderName = ".transit"
  package static let config = "config.yml"
  package static let tasks = "tasks"
  package static let projects = "projects"

  /// Where a task's file goes. A file found elsewhere is a task all the same.
  static func path(for task: Task) -> String {
    task.number.map(path(for:)) ?? provisionalPath(uuidStart: task.uuid.short)
  }

  /// One folder for each thousand keeps the tree that a commit rewrites small.
  static func path(for number: TaskNumber) -> String {
    number.value < 1000 ? "\(tasks)/\(number).md" : "\(tasks)/\(number.value / 1000 * 1000)/\(number).md"
  }

  static func provisionalPath(uuidStart: String) -> String {
    "\(tasks)/task-\(uuidStart.prefix(UUID.shortLength)).md"
  }

  static func path(forProject key: String) -> String { "\(projects)/\(key).md" }

  /// The number that a file's name suggests.
  static func number(suggestedBy path: String) -> TaskNumber? {
    let stem = stem(of: path)
    return stem.folded.hasPrefix("t-") ? TaskNumber(stem) : nil
  }

  static func stem(of path: String) -> String { String(utf8: Path.name(of: path).utf8.dropLast(3)) }

  static func isHidden(_ name: String) -> Bool { name.utf8.first == UInt8(ascii: ".") }

  static func isMarkdown(_ name: String) -> Bool {
    name.utf8.suffix(3).elementsEqual(".md".utf8) && !isHidden(name)
  }
}
