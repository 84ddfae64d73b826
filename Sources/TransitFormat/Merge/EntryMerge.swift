/// Merges YAML entry by entry, at any depth, so that a line which only one side touched keeps its bytes.
struct EntryMerge {
  /// The values of unknown keys that gave way. Those of known keys are the caller's to merge and report.
  private(set) var losses: [MergeLoss] = []

  /// - Parameter isKnown: Whether the caller will write a merged value over an entry with this key.
  mutating func text(of blocks: ThreeWay<[EntryText]>, isKnown: (String) -> Bool) -> String {
    let entries = blocks.map { $0.keyed(by: \.key) }
    return Self.order(of: blocks.map { $0.map(\.key) }).map { key in
      text(of: entries.map { $0[key] }, isKnown: isKnown(key))
    }.joined()
  }

  /// For lines that hold only comments: where both sides changed the same ones, both versions stay.
  static func commentLines(_ texts: ThreeWay<String>) -> String {
    LineMerge.merge(texts) { winner, loser in winner + loser.without(winner) }.text
  }

  private mutating func text(of entries: ThreeWay<EntryText?>, isKnown: Bool) -> String {
    guard let winner = entries.winner, let loser = entries.loser else {
      // Only one side has it. It goes if the other removed it, unless it has been changed since.
      let only = entries.winner ?? entries.loser
      return entries.base == .some(only) ? "" : only?.text ?? ""
    }
    let both = ThreeWay(base: entries.base ?? nil, winner: winner, loser: loser)
    guard both.isConflict else { return both.merged.text }
    return Self.commentLines(both.map(\.above)) + both.map(\.label).merged + rest(of: both, isKnown: isKnown)
  }

  /// All that follows the key.
  private mutating func rest(of entries: ThreeWay<EntryText>, isKnown: Bool) -> String {
    let shapes = entries.map(\.blockShape)
    let after = entries.map(\.after).merged
    if shapes.winner == shapes.loser {
      return shapes.winner == nil
        ? value(entries.map(\.value), of: entries.winner.key, isKnown: isKnown) + after
        : after + text(of: entries.map(\.children)) { _ in isKnown }
    }
    let rests = entries.map { $0.value + $0.after + $0.children.map(\.text).joined() }
    // A block has room for comments, and takes the other side's values a line at a time.
    if isKnown, rests.isConflict { return shapes.winner == nil ? rests.loser : rests.winner }
    return rests.merged(as: entries.winner.key, losses: &losses, spell: Self.spell)
  }

  private mutating func value(_ values: ThreeWay<String>, of key: String, isKnown: Bool) -> String {
    if isKnown { return values.merged }
    let (text, overlaps) = LineMerge.merge(values)
    return overlaps ? values.merged(as: key, losses: &losses, spell: Self.spell) : text
  }

  private static func spell(_ valueAfterKey: String) -> String {
    String(valueAfterKey.drop { $0 == ":" }).trimmed
  }

  /// One side's order, with each key that only the other has after the key that it follows there.
  private static func order(of keys: ThreeWay<[String]>) -> [String] {
    let leading = keys.merged
    let known = Set(leading)
    var followers: [String?: [String]] = [:]
    var anchor: String?
    for key in leading == keys.winner ? keys.loser : keys.winner {
      if known.contains(key) { anchor = key } else { followers[anchor, default: []].append(key) }
    }
    return (followers[nil, default: []] + leading.flatMap { [$0] + followers[$0, default: []] }).uniqued()
  }
}
