/// Finds what someone probably meant to type.
package enum Suggestion {
  /// `Did you mean 'x'? ` for the nearest candidate, or nothing if none is near.
  package static func hint(for typed: String, among candidates: [String]) -> String {
    nearest(to: typed, among: candidates).map { "Did you mean \($0.quoted)? " } ?? ""
  }

  package static func nearest(to typed: String, among candidates: [String]) -> String? {
    let word = Array(typed.folded.prefix(100))
    let allowed = min(3, max(1, (word.count + 1) / 3))
    let scored = candidates.map { candidate in
      let other = Array(candidate.folded.prefix(100))
      let isStart = word.count >= 3 && (other.starts(with: word) || word.starts(with: other))
      return (candidate, distance: min(distance(word, other), isStart ? allowed : .max))
    }
    return scored.filter { $0.distance <= allowed }.min { $0.distance < $1.distance }?.0
  }

  /// Edits from one word to the other, where swapping two neighbours is one edit.
  private static func distance(_ source: [Character], _ target: [Character]) -> Int {
    var rows = [Array(0...target.count)]
    for (i, from) in source.enumerated() {
      var row = [i + 1]
      for (j, to) in target.enumerated() {
        var best = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (from == to ? 0 : 1))
        if i > 0, j > 0, from == target[j - 1], source[i - 1] == to {
          best = min(best, rows[i - 1][j - 1] + 1)
        }
        row.append(best)
      }
      rows.append(row)
    }
    return rows[source.count][target.count]
  }
}
