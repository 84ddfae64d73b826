import TransitFormat
import TransitModel

/// One place where a task names another by its number.
enum NumberReference: Hashable {
  case blocker
  /// A line of its name, its description or a comment.
  case line(String)

  static func all(to number: TaskNumber, in task: Task) -> Set<NumberReference> {
    let texts =
      [task.name, task.description] + task.comments.filter { $0.author != TaskFile.noteAuthor }.map(\.text)
    let lines = texts.flatMap(\.lines).filter { !mentions(of: number, in: $0).isEmpty }
    return Set(lines.map(line) + (task.plan.blockers.contains(.number(number)) ? [.blocker] : []))
  }

  /// What it reads as once it names the new number.
  func following(from old: TaskNumber, to new: TaskNumber) -> NumberReference {
    guard case .line(let text) = self else { return self }
    return .line(Self.replacing(old, with: new, in: text))
  }

  /// - Parameter keepingOld: For a blocker that was added twice, once for each task that had the number.
  func follow(from old: TaskNumber, to new: TaskNumber, in task: inout Task, keepingOld: Bool) {
    guard case .line(let line) = self else {
      let replacement: [Blocker] = (keepingOld ? [.number(old)] : []) + [.number(new)]
      task.plan.blockers = task.plan.blockers.flatMap { $0 == .number(old) ? replacement : [$0] }.uniqued()
      return
    }
    func updated(_ text: String) -> String {
      text.lines.map { $0 == line ? Self.replacing(old, with: new, in: $0) : $0 }.joined(separator: "\n")
    }
    task.name = updated(task.name)
    task.description = updated(task.description)
    task.comments = task.comments.map {
      TaskComment(author: $0.author, isAgent: $0.isAgent, created: $0.created, text: updated($0.text))
    }
  }

  private static func replacing(_ old: TaskNumber, with new: TaskNumber, in line: String) -> String {
    var text = line
    for range in mentions(of: old, in: line).reversed() { text.replaceSubrange(range, with: new.description) }
    return text
  }

  private static func continuesWord(_ character: Character) -> Bool {
    character.isLetter || character.isNumber || "/-".contains(character)
  }

  /// Where the number stands as a word, and is no part of a longer number, a path or a file's name.
  private static func mentions(of number: TaskNumber, in line: String) -> [Range<String.Index>] {
    line.ranges(of: number.description).filter { range in
      let before = line[..<range.lowerBound].last
      let after = line[range.upperBound...]
      let isJoined = [before, after.first].compactMap { $0 }.contains(where: continuesWord)
      return !isJoined && !after.hasPrefix(".md")
    }
  }
}
