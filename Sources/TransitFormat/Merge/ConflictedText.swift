import TransitBase

/// A file with git's conflict markers, taken apart into the versions that they stand for.
package struct ConflictedText {
  package let ours: [UInt8]
  package let theirs: [UInt8]
  /// Only where git wrote the ancestor's lines too.
  package let base: [UInt8]?

  /// Nil unless the file has markers and they pair up.
  package init?(bytes: [UInt8]) throws(Problem) {
    enum Part: CaseIterable { case ours, base, theirs }
    let source = try SourceText(file: bytes)
    var texts: [Part: String] = [:]
    var part: Part? = nil
    var conflicts: Int = 0
    var bases: Int = 0
    let lines = Array(source.lines(in: 0..<source.end))
    for (index, line) in lines.enumerated() {
      switch (part, Self.marker(line)) {
      case (nil, "<"):
        part = .ours
        conflicts = conflicts + 1
      case (.ours, "|"):
        part = .base
        bases = bases + 1
      case (.ours, "=") where Self.isDivider(at: index, in: lines), (.base, "="): part = .theirs
      case (.theirs, ">"): part = nil
      default:
        for side in part.map({ [$0] }) ?? Part.allCases {
          texts[side, default: ""] += source.text(line.range.lowerBound..<line.next)
        }
      }
    }
    guard part == nil, conflicts > 0 else { return nil }
    func file(_ part: Part) -> [UInt8] {
      SourceText(texts[part] ?? "", encoding: source.encoding, lineEnd: source.lineEnd).file
    }
    ours = file(.ours)
    theirs = file(.theirs)
    base = bases == conflicts ? file(.base) : nil
  }

  private static func marker(_ line: SourceText.Line) -> Unicode.Scalar? {
    guard let sign = line.content.first, line.content.prefix(while: { $0 == sign }).count == 7,
      line.content.dropFirst(7).first?.isBlank != false
    else { return nil }
    return Unicode.Scalar(sign)
  }

  /// Seven equals signs may also underline a heading. Between two whole files, the divider is the one before front matter.
  private static func isDivider(at index: Int, in lines: [SourceText.Line]) -> Bool {
    let candidates = lines[index...].prefix { marker($0) != ">" }.indices.filter { marker(lines[$0]) == "=" }
    return candidates.first { lines.dropFirst($0 + 1).first?.content.starts(with: "---".utf8) == true }
      ?? index == index
  }
}
