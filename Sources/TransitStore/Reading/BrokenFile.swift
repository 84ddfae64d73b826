import TransitBase
import TransitFormat
import TransitModel

/// A file in `tasks` that is not a readable task.
struct BrokenFile {
  let path: String
  let problem: Problem
  /// What its name and its lines suggest. These stay taken.
  let numbers: [TaskNumber]
  let uuids: [UUID]

  init(_ problem: Problem, path: String, bytes: [UInt8] = []) {
    self.path = path
    self.problem = problem
    (numbers, uuids) = Self.identity(of: bytes, at: path)
  }

  var links: [TaskLink] { numbers.map(TaskLink.number) + uuids.map(TaskLink.uuid) }

  static func identity(of bytes: [UInt8], at path: String) -> (numbers: [TaskNumber], uuids: [UUID]) {
    let salvaged = TaskFile.salvageIdentity(from: bytes)
    return (salvaged.numbers + (Layout.number(suggestedBy: path).map { [$0] } ?? []), salvaged.uuids)
  }

  func mayBe(_ reference: TaskReference) -> Bool {
    numbers.contains { reference.matches(number: $0, uuid: nil) }
      || uuids.contains { reference.matches(number: nil, uuid: $0) }
  }
}
