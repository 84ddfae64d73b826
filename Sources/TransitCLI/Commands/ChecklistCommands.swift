import TransitBase
import TransitJSON
import TransitModel
import TransitTerminal
import TransitViews

extension Command {
  static let tick = ticking("tick", "Tick items of a task's checklist", \.ticking)
  static let untick = ticking("untick", "Untick items of a task's checklist", \.unticking)

  private static func ticking(
    _ name: String, _ summary: String, _ list: any WritableKeyPath<ChecklistEdit, [Int]> & Sendable
  ) -> Command {
    Command(
      name: name, group: .change, summary: summary,
      details:
        "The items are the '- [ ]' lines of the task's description, counted from 1. Without N, the command lists them.",
      operands: [.task, .items], options: [.noCommit],
      examples: ["transit \(name) 42", "transit \(name) 42 1 3", "transit \(name) 42 2..5"]
    ) { invocation, session in
      var edit = TaskEdit()
      edit.checklist[keyPath: list] = try invocation.values(.items).flatMap(\.commaSeparated).flatMap(
        invocation.itemNumbers)
      guard !edit.checklist.isEmpty else { return try listItems(of: invocation.task(), in: session) }
      let outcome = try session.ask { try $0.editTask(invocation.task(), edit) }
      return Output(
        json: JSON(outcome.detail),
        lines: [TaskViews(session).outcome(outcome.change, otherwise: "no change")])
    }
  }

  private static func listItems(of reference: TaskReference, in session: Session) throws -> Output {
    let detail = try session.ask { $0.task(reference) }.detail
    let rows: [[Line]] = Checklist(in: detail.task.description).items.map {
      [
        Line(String($0.number), .bold), Line($0.isTicked ? "[x]" : "[ ]"),
        Line($0.text, $0.isTicked ? .dim : .plain),
      ]
    }
    if rows.isEmpty { session.console.advise("\(detail.task.handle) has no checklist.") }
    return Output(json: JSON(detail), lines: Table.lines(rows, width: session.console.width, flexible: 2))
  }
}

extension Operand {
  fileprivate static let items = Operand(name: "N", isRequired: false, repeats: true)
}

extension Invocation {
  /// A file is too small to hold more items than this.
  private static let highestItem = Limits.fileBytes / 6

  /// Reads `3` or `2..5`.
  fileprivate func itemNumbers(in word: String) throws -> [Int] {
    let ends = word.split(separator: "..", maxSplits: 1, omittingEmptySubsequences: false).map {
      Int(digits: $0.utf8)
    }
    guard let first = ends[0], let last = ends[ends.count - 1], first <= last, last <= Self.highestItem else {
      throw misuse("\(word.quoted) is not an item's number, nor a range such as 2..5.")
    }
    return Array(first...last)
  }
}
