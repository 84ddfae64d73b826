import TransitBase
import TransitModel

extension ThreeWay<[TaskComment]> {
  /// Every comment that either side added, less those that a side deleted.
  ///
  /// Each side's order stands, so a reply stays below what it answers whatever the clocks said. Times decide the rest.
  var mergedComments: [TaskComment] {
    guard isConflict else { return merged }
    let counts = map(\.counts)
    func survivors(of side: [TaskComment]) -> [Occurrence] {
      Occurrence.all(in: side).filter { occurrence in
        let count = counts.map { $0[occurrence.comment] ?? 0 }
        return occurrence.ordinal <= (count.isConflict ? max(count.winner, count.loser) : count.merged)
      }
    }
    return Self.joiningUnsigned(Self.interleave(survivors(of: winner), survivors(of: loser)).map(\.comment))
  }

  private static func interleave(_ winner: [Occurrence], _ loser: [Occurrence]) -> [Occurrence] {
    let shared = Set(winner).intersection(loser)
    var result: [Occurrence] = []
    var placed: Set<Occurrence> = []
    var rest = loser[...]
    for next in winner {
      while let other = rest.first {
        let goesFirst = !shared.contains(other) && (shared.contains(next) || other.isBefore(next))
        guard goesFirst || placed.contains(other) else { break }
        if goesFirst { result.append(other) }
        rest.removeFirst()
      }
      result.append(next)
      placed.insert(next)
    }
    return result + rest.filter { !shared.contains($0) }
  }

  /// Two texts without a byline read back as one.
  private static func joiningUnsigned(_ all: [TaskComment]) -> [TaskComment] {
    all.reduce(into: []) { comments, comment in
      guard let last = comments.last, last.created == nil, comment.created == nil else {
        return comments.append(comment)
      }
      comments[comments.count - 1] = TaskComment(
        author: "", created: nil, text: last.text + "\n\n" + comment.text)
    }
  }
}

/// A comment, told apart from identical ones by how many of them came before it.
private struct Occurrence: Hashable {
  let comment: TaskComment
  let ordinal: Int

  static func all(in comments: [TaskComment]) -> [Occurrence] {
    comments.occurrences.map { Occurrence(comment: $0.element, ordinal: $0.ordinal) }
  }

  /// Text without a byline has no time, and stays right after the comment that it follows.
  func isBefore(_ other: Occurrence) -> Bool {
    guard let otherTime = other.comment.created else { return false }
    return comment.created.map { $0 < otherTime } ?? true
  }
}
