import TransitModel

/// Merges what a file holds beyond its known values: unknown keys, YAML comments, quoting, line ends and encoding.
///
/// The result only carries those. The merged values are written over it afterwards.
enum LayoutMerge<Key: FieldKey> {
  /// An entry's lines, with the comments above it, cut around its value.
  private struct Chunk: Equatable {
    let before: String
    let value: String
    let after: String
  }

  /// The layout to write the merged values into: both sides' if `read` accepts it, else the winner's.
  static func merge<File>(
    _ files: ThreeWay<File>, markdown: (File) -> MarkdownFile<Key>, losses: inout [MergeLoss],
    read: ([UInt8]) throws(Problem) -> File
  ) -> File {
    let layouts = files.map(markdown)
    var combinedLosses: [MergeLoss] = []
    if let bytes = combine(layouts, losses: &combinedLosses),
      let file = Result(catching: { try read(bytes) }).success
    {
      losses += combinedLosses
      return file
    }
    let extras = layouts.map { file in
      (file.fields.entries.filter { Key(loosely: $0.key) == nil }.map { file.source.text($0.range) }
        + commentLines(in: file.source.text(file.fields.range))).joined(separator: "; ")
    }
    if extras.base == extras.winner, extras.loser != extras.winner { return files.loser }
    _ = extras.merged(as: "other front matter", losses: &losses) { $0 }
    return files.winner
  }

  private static func combine(_ files: ThreeWay<MarkdownFile<Key>>, losses: inout [MergeLoss]) -> [UInt8]? {
    guard files.winner.fields.flowStart == nil, files.loser.fields.flowStart == nil else { return nil }
    let parts = files.map(split)
    var text = files.map { $0.source.text(0..<$0.fields.range.lowerBound) }.merged
    for key in order(parts.map(\.keys)) {
      text += merge(parts.map { $0.chunks[key] }, key: key, losses: &losses)
    }
    text +=
      keepingComments(parts.map(\.tail))
      + files.map { $0.source.text($0.fields.range.upperBound..<$0.source.end) }.merged
    return SourceText(
      text, encoding: files.map(\.source.encoding).merged, lineEnd: files.map(\.source.lineEnd).merged
    ).file
  }

  private static func split(_ file: MarkdownFile<Key>) -> (
    keys: [String], chunks: [String: Chunk], tail: String
  ) {
    var (keys, chunks, start) = ([String](), [String: Chunk](), file.fields.range.lowerBound)
    for entry in file.fields.entries {
      let key = Key(loosely: entry.key)?.rawValue ?? entry.key
      let valueStart = max(start, entry.keyRange.upperBound)
      let valueEnd = max(valueStart, entry.range.upperBound)
      let end = min(file.source.startOfLine(after: valueEnd), file.fields.range.upperBound)
      keys.append(key)
      chunks[key] = Chunk(
        before: file.source.text(start..<valueStart), value: file.source.text(valueStart..<valueEnd),
        after: file.source.text(valueEnd..<end))
      start = end
    }
    return (keys, chunks, file.source.text(start..<file.fields.range.upperBound))
  }

  /// One side's order, with each key that only the other has after the key that it follows there.
  private static func order(_ keys: ThreeWay<[String]>) -> [String] {
    let leading = keys.merged
    let known = Set(leading)
    var followers: [String?: [String]] = [:]
    var anchor: String?
    for key in leading == keys.winner ? keys.loser : keys.winner {
      if known.contains(key) { anchor = key } else { followers[anchor, default: []].append(key) }
    }
    return followers[nil, default: []] + leading.flatMap { [$0] + followers[$0, default: []] }
  }

  private static func merge(_ chunks: ThreeWay<Chunk?>, key: String, losses: inout [MergeLoss]) -> String {
    var ignored: [MergeLoss] = []
    guard let winner = chunks.winner, let loser = chunks.loser else {
      return chunks.mergedOptional(as: key, losses: &ignored) { $0.value }.map {
        $0.before + $0.value + $0.after
      } ?? ""
    }
    let both = ThreeWay(base: chunks.base ?? nil, winner: winner, loser: loser)
    let values = both.map(\.value)
    if Key(loosely: key) == nil {
      _ = values.merged(as: key, losses: &losses) { String($0.dropFirst()).trimmed }
    }
    // Comments inside a value that lost, or after it, move above the key.
    let displaced = [values, both.map(\.after)].filter(\.isConflict).flatMap(commentsOnlyInLoser)
    return displaced.map { $0 + "\n" }.joined() + keepingComments(both.map(\.before)) + values.merged
      + both.map(\.after).merged
  }

  private static func keepingComments(_ texts: ThreeWay<String>) -> String {
    (texts.isConflict ? commentsOnlyInLoser(texts).map { $0 + "\n" }.joined() : "") + texts.merged
  }

  private static func commentsOnlyInLoser(_ texts: ThreeWay<String>) -> [String] {
    let known = Set(commentLines(in: texts.winner) + commentLines(in: texts.base ?? ""))
    return commentLines(in: texts.loser).filter { !known.contains($0) }
  }

  private static func commentLines(in text: String) -> [String] {
    text.lines.map(\.trimmed).filter { $0.utf8.first == .hash }
  }
}
