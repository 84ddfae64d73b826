import TransitBase

/// Merges what a file holds beyond its known values: unknown keys, YAML comments, spelling, line ends and encoding.
///
/// The result only carries those. The merged values are written over it afterwards, where it does not have them already.
struct LayoutMerge<Key: FieldKey> {
  let files: ThreeWay<MarkdownFile<Key>>

  /// The file to write the merged values into: both sides' layout if `read` accepts it, else one side's.
  func layout<File>(losses: inout [MergeLoss], read: ([UInt8]) throws(Problem) -> File) throws(Problem)
    -> File
  {
    var entryMerge = EntryMerge()
    if let frontMatter = frontMatter(using: &entryMerge) {
      let bodies = files.map { $0.source.text($0.fields.range.upperBound..<$0.source.end) }
      for body in [LineMerge.merge(bodies) { winner, _ in winner }.text, bodies.merged] {
        let source = SourceText(
          frontMatter + body, encoding: files.map(\.source.encoding).merged,
          lineEnd: files.map(\.source.lineEnd).merged)
        // Lines that are fine apart may not be together. The next candidate then serves.
        guard let file = Result(catching: { try read(source.file) }).success else { continue }
        losses += entryMerge.losses
        return file
      }
    }
    return try read(oneSide(losses: &losses).source.file)
  }

  /// The file with every YAML comment that neither side deleted. One whose line is gone goes above its key.
  func restoringComments(in merged: MarkdownFile<Key>) throws(Problem) -> MarkdownFile<Key> {
    let comments = files.map(\.fields.comments)
    let missing = Set(comments.map { $0.map(\.text) }.mergedSet()).subtracting(
      merged.fields.comments.map(\.text))
    var restored: Set<String> = []
    let splices = (comments.winner + comments.loser)
      .filter { missing.contains($0.text) && restored.insert($0.text).inserted }
      .map { merged.fields.splice(addingComment: $0.text, above: $0.key) }
    return try merged.applying(splices)
  }

  /// Nil where a side is one `{…}` mapping, which has no lines to merge.
  private func frontMatter(using entryMerge: inout EntryMerge) -> String? {
    guard files.winner.fields.flowStart == nil, files.loser.fields.flowStart == nil else { return nil }
    let parts = files.map(Self.entries)
    return files.map { $0.source.text(0..<$0.fields.range.lowerBound) }.merged
      + entryMerge.text(of: parts.map(\.entries)) { Key(loosely: $0) != nil }
      + EntryMerge.commentLines(parts.map(\.below))
  }

  private static func entries(of file: MarkdownFile<Key>) -> (entries: [EntryText], below: String) {
    let fields = file.fields
    var reader = EntryTextReader(source: file.source, offset: fields.range.lowerBound)
    let entries = fields.entries.map { reader.read($0, as: Key(loosely: $0.key)?.rawValue ?? $0.key) }
    return (entries, file.source.text(min(reader.offset, fields.range.upperBound)..<fields.range.upperBound))
  }

  /// The side that changed unknown keys, or the winner if both did.
  private func oneSide(losses: inout [MergeLoss]) -> MarkdownFile<Key> {
    let unknown = files.map { file in
      file.fields.entries.filter { Key(loosely: $0.key) == nil }.map { file.source.text($0.range) }
        .joined(separator: "; ")
    }
    let kept = unknown.merged(as: "other front matter", losses: &losses) { $0 }
    return kept == unknown.winner ? files.winner : files.loser
  }
}
