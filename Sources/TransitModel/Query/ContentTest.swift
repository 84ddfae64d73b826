/// A condition that needs more than a task's summary.
package enum ContentTest: Hashable, Sendable {
  package enum Part: Sendable {
    /// The name, an imported ID, the description and the comments.
    case whole
    case description, comments
  }

  /// The part has these bytes, once it is folded.
  case foldedText([UInt8], in: Part)
  case hasText(in: Part)
  /// A nil value asks only for the key.
  case metadata(key: String, value: String?)
  /// The task, or the one that it was copied from, is linked to the issue with this number. Nil asks for any issue.
  case linkedIssue(Int?)

  /// Stands before the description and before the comments. No text has it, since it is not UTF-8.
  fileprivate static let divider: UInt8 = 0xFF

  package static func text(containing phrase: String, in part: Part = .whole) -> ContentTest {
    .foldedText(Array(phrase.folded.utf8), in: part)
  }

  /// - Parameter searchText: What `Task.appendSearchText` gives.
  package func isPassed(metadata: @autoclosure () -> Metadata, searchText: ArraySlice<UInt8>) -> Bool {
    switch self {
    case .foldedText(let phrase, let part): Self.text(Self.cut(part, from: searchText), contains: phrase)
    case .hasText(let part): !Self.cut(part, from: searchText).isEmpty
    case .metadata(let key, nil): metadata()[key] != nil
    case .metadata(let key, let value): metadata()[key] == value
    case .linkedIssue(let number):
      IssueLink.all(in: metadata()).contains { number == nil || $0.number == number }
    }
  }

  /// As far as a task's name alone can tell.
  package func isPassed(byName name: String) -> Bool {
    guard case .foldedText(let phrase, .whole) = self else { return false }
    return Self.text(Array(name.folded.utf8)[...], contains: phrase)
  }

  private static func cut(_ part: Part, from text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    if part == .whole { return text }
    return text.split(separator: divider, omittingEmptySubsequences: false)[part == .description ? 1 : 2]
  }

  private static func text(_ text: ArraySlice<UInt8>, contains word: [UInt8]) -> Bool {
    if text.withUnsafeBytes({ $0.holds(word) }) { return true }
    // Bytes miss an accent that is composed on one side and apart on the other.
    guard !word.isASCII, mayHaveLooseMarks(word[...]) || mayHaveLooseMarks(text) else { return false }
    return String(utf8: text).contains(String(utf8: word))
  }

  /// Looks for the first bytes of combining accents, Hangul letters and kana voicing marks.
  private static func mayHaveLooseMarks(_ text: ArraySlice<UInt8>) -> Bool {
    let starts: [[UInt8]] = [[0xCC], [0xCD], [0xE1, 0x84], [0xE3, 0x82, 0x99], [0xE3, 0x82, 0x9A]]
    return text.withUnsafeBytes { bytes in starts.contains(where: bytes.holds) }
  }
}

extension Task {
  /// Those of the tests that it passes.
  package func passed(of tests: [ContentTest]) -> [ContentTest] {
    if tests.isEmpty { return [] }
    var text: [UInt8] = []
    appendSearchText(to: &text)
    return tests.filter { $0.isPassed(metadata: metadata, searchText: text[...]) }
  }

  /// Adds what a search looks through.
  package func appendSearchText(to bytes: inout [UInt8]) {
    func append(_ text: String, endingWith end: UInt8) {
      text.folded.withBytes { bytes += $0 }
      bytes.append(end)
    }
    append(summary.name, endingWith: 0x0A)
    append(metadata[Metadata.importedID] ?? "", endingWith: ContentTest.divider)
    append(description, endingWith: ContentTest.divider)
    for comment in comments { append(comment.text, endingWith: 0x0A) }
  }
}
