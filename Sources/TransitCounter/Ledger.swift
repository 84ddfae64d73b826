import TransitBase
import TransitGit
import TransitModel

/// Which task each number was given to, as the counter's commit messages record it. A later line overrules an earlier one.
package struct Ledger {
  package struct Entry {
    package let number: TaskNumber
    package let uuid: UUID
    package let author: String
    package let time: Timestamp

    var line: String { "\(number) \(uuid)\n" }
  }

  /// Newest first.
  let entries: [Entry]
  private let byNumber: [TaskNumber: Entry]
  private let byTask: [UUID: Entry]

  /// - Parameter revisions: What `git log` is to walk; nothing gives an empty ledger.
  init(_ revisions: [String], in repository: Repository) throws {
    let commits =
      revisions.isEmpty
      ? [] : try repository.log(["--ignore-missing", "--format=%an%n%at%n%B"] + revisions + ["--"])
    entries = commits.map(\.lines).filter { $0.count > 2 }.flatMap { lines in
      let time = Timestamp(seconds: Int(digits: lines[1].utf8.prefix(12)) ?? 0)
      return lines.dropFirst(2).compactMap { line -> Entry? in
        guard let (first, second) = line.cut(at: " "), let number = TaskNumber(first), let uuid = UUID(second)
        else { return nil }
        return Entry(number: number, uuid: uuid, author: lines[0], time: time)
      }
    }
    let owners = entries.keyed(by: \.number)
    byNumber = owners
    byTask = entries.filter { owners[$0.number]?.uuid == $0.uuid }.keyed(by: \.uuid)
  }

  /// The entry of the task that owns a number.
  package subscript(number: TaskNumber) -> Entry? { byNumber[number] }

  /// The entry of the latest number that a task owns.
  package subscript(task: UUID) -> Entry? { byTask[task] }

  /// Whether a number was ever given to a task, even if it was overruled since.
  package func gave(_ number: TaskNumber, to task: UUID) -> Bool {
    byNumber[number]?.uuid == task || entries.contains { $0.number == number && $0.uuid == task }
  }

  static func message(giving numbers: [(number: TaskNumber, uuid: UUID)]) -> String {
    let span = [numbers.first, numbers.last].compactMap { $0?.number.description }.uniqued().joined(
      separator: " to ")
    return "Give \(span)\n\n" + numbers.map { "\($0.number) \($0.uuid)\n" }.joined()
  }

  /// Says this ledger's side of every disagreement again, so that it stands once the two are joined.
  func message(overruling other: Ledger) -> String {
    let disputed = byNumber.values.filter { entry in
      other[entry.number].map { $0.uuid != entry.uuid } == true
        || (self[entry.uuid]?.number == entry.number
          && other[entry.uuid].map { $0.number != entry.number } == true)
    }
    return "Join two chains of the counter\n\n"
      + disputed.sorted { $0.number > $1.number }.map(\.line).joined()
  }
}
