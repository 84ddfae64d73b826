import CGit2

/// Which lines differ between two texts, by git's own algorithm, whose cost is bounded for any length.
enum LineDiff {
  /// Some lines of the old text, and the lines of the new text that took their place.
  struct Change {
    let old: Range<Int>
    let new: Range<Int>
  }

  nonisolated(unsafe) private static let libgit2 = transit_load_libgit2()

  static func changes(from old: [String], to new: [String]) -> [Change] {
    // This is a true answer too, where libgit2 has none. Whoever merges has been told if that is missing.
    let everyLine = [Change(old: old.indices, new: new.indices)]
    guard libgit2.failure == nil else { return everyLine }
    let oldBytes = old.flatMap { $0.utf8 + [.lineFeed] }
    let newBytes = new.flatMap { $0.utf8 + [.lineFeed] }
    var options = git_diff_options()
    _ = libgit2.git_diff_options_init(&options, UInt32(GIT_DIFF_OPTIONS_VERSION))
    options.flags = GIT_DIFF_FORCE_TEXT.rawValue
    options.context_lines = 0
    var changes: [Change] = []
    let succeeded = withUnsafeMutablePointer(to: &changes) { collected in
      libgit2.git_diff_buffers(
        oldBytes, oldBytes.count, nil, newBytes, newBytes.count, nil, &options, nil, nil, collect, nil,
        collected) == 0
    }
    return succeeded ? changes : everyLine
  }

  private static let collect: git_diff_hunk_cb = { _, hunk, collected in
    guard let hunk = hunk?.pointee else { return 0 }
    let change = Change(
      old: lines(from: hunk.old_start, count: hunk.old_lines),
      new: lines(from: hunk.new_start, count: hunk.new_lines))
    collected?.assumingMemoryBound(to: [Change].self).pointee.append(change)
    return 0
  }

  /// A hunk counts lines from 1, and an empty side of it names the line before the gap.
  private static func lines(from start: Int32, count: Int32) -> Range<Int> {
    let first = Int(count == 0 ? start : start - 1)
    return first..<first + Int(count)
  }
}

extension [String] {
  /// The text that has the fewest lines which another lacks or adds: its likely origin. The first wins a tie.
  package func indexOfNearest(to text: String) -> Int? {
    let lines = Set(text.lines)
    let distances = map { lines.symmetricDifference($0.lines).count }
    return indices.min { distances[$0] < distances[$1] }
  }
}
