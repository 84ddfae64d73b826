import TransitBase

/// Something that `check` found, in the shape that a language server needs: a range, a message and a fix.
package struct Finding: Sendable {
  package enum Severity: String, Sendable { case error, warning }

  package enum Kind: String, CaseIterable, Sendable {
    case unreadable, conflict, dates, planning, blocker, parent, deadlock, view
    case parentCycle = "parent-cycle"
    case blockerCycle = "blocker-cycle"
    case newFile = "new-file"
    case duplicateUUID = "duplicate-uuid"
    case duplicateNumber = "duplicate-number"
    case fileName = "file-name"
    case unknownKey = "unknown-key"
    case deadLink = "dead-link"
    case duplicateProject = "duplicate-project"
  }

  /// Both count from 1. Columns are UTF-16 units, and a range ends before its end.
  package struct Position: Equatable, Sendable {
    package let line: Int
    package let column: Int
  }

  package struct Fix: Sendable {
    package let title: String
    /// Nil where the fix takes more than new text in this file.
    package let edit: (range: (start: Position, end: Position), text: String)?

    package init(_ title: String) {
      self.title = title
      edit = nil
    }

    /// A fix that replaces the lines in which two texts differ.
    package init(_ title: String, from old: String, to new: String) {
      let before = old.lines
      let after = new.lines
      // The last line has no end, so it is never counted as a whole line in common.
      let head = zip(before.dropLast(), after.dropLast()).prefix { $0.isIdentical(to: $1) }.count
      let tail = zip(before[head...].reversed(), after[head...].reversed()).prefix { $0.isIdentical(to: $1) }
        .count
      let end =
        tail == 0
        ? Position(line: before.count, column: (before.last?.utf16.count ?? 0) + 1)
        : Position(line: before.count - tail + 1, column: 1)
      let lines = after[head...].dropLast(tail) + (tail == 0 ? [] : [""])
      self.title = title
      edit = ((Position(line: head + 1, column: 1), end), lines.joined(separator: "\n"))
    }
  }

  package let kind: Kind
  package let severity: Severity
  package let problem: Problem
  package let range: (start: Position, end: Position)
  /// Nil where there is more than one right answer.
  package let fix: Fix?

  /// - Parameter text: The file's text, so that the range can cover the problem's whole line.
  package init(_ kind: Kind, _ severity: Severity, _ problem: Problem, in text: String = "", fix: Fix? = nil)
  {
    self.kind = kind
    self.severity = severity
    self.problem = problem
    self.fix = fix
    let length = text.lines.dropFirst(problem.line - 1).first?.utf16.count ?? 0
    range = (Position(line: problem.line, column: 1), Position(line: problem.line, column: length + 1))
  }

  package var message: Message { "\(problem.cause) \(problem.remedy)" }
}
