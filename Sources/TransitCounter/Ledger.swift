import TransitGit
import TransitModel

/// Which task each number was given to, as the counter's commit messages record it.
package struct Ledger {
  package struct Entry {
    package let number: TaskNumber
    package let uuid: UUID
    package let author: String
    package let time: Timestamp
  }

  /// Newest first.
  package let entries: [Entry]

  /// - Parameter revisions: What `git log` is to walk.
  init(_ revisions: [String], in git: Git) throws {
    let commits = try git.records(
      ["log", "-z", "--no-show-signature", "--format=%an%n%at%n%B"] + revisions + ["--"])
    entries = commits.map(\.lines).filter { $0.count > 2 }.flatMap { lines in
      let time = Timestamp(seconds: Int(digits: lines[1].utf8.prefix(12)) ?? 0)
      return lines.dropFirst(2).compactMap { line -> Entry? in
        guard let (first, second) = line.cut(at: " "), let number = TaskNumber(first), let uuid = UUID(second)
        else {
          return nil
        }
        return Entry(number: number, uuid: uuid, author: lines[0], time: time)
      }
    }
  }

  /// Each task's latest number.
  package var numbers: [UUID: TaskNumber] {
    Dictionary(entries.map { ($0.uuid, $0.number) }) { newest, _ in newest }
  }

  static func message(giving numbers: [(number: TaskNumber, uuid: UUID)]) -> String {
    let span = [numbers.first, numbers.last].compactMap { $0?.number.description }.uniqued().joined(
      separator: " to ")
    return "Give \(span)\n\n" + numbers.map { "\($0.number) \($0.uuid)\n" }.joined()
  }
}
