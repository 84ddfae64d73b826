import TransitBase
import TransitFormat
import TransitModel

/// A task that has given up a number. The note that Transit left on it is the record.
struct Renumbering {
  private static let noteStart = "Another task had the number "
  /// From the note of a merge between two versions that had been given different numbers.
  private static let lossStart = "- id: kept "

  /// A task whose text has neither was never renumbered.
  static let searchPhrases = [noteStart, lossStart]

  let uuid: UUID
  let old: TaskNumber
  let new: TaskNumber

  static func note(from old: TaskNumber, to new: TaskNumber) -> String {
    "\(noteStart)\(old) too, so this one is now \(new)."
  }

  static func all(of task: Task) -> [Renumbering] {
    guard let new = task.number else { return [] }
    let lines = task.comments.filter { $0.author == TaskFile.noteAuthor }.flatMap(\.text.lines)
    let former = lines.compactMap { line -> String? in
      if line.hasPrefix(noteStart) { return String(line.dropFirst(noteStart.count)).words.first }
      return line.hasPrefix(lossStart) ? line.words.last?.filter { $0 != "'" } : nil
    }
    return former.compactMap { TaskNumber($0) }.uniqued().filter { $0 != new }.map {
      Renumbering(uuid: task.uuid, old: $0, new: new)
    }
  }
}
