/// The part of a query that needs more than a task's summary.
package struct ContentFilter: Sendable {
  /// All must hold. A nil value asks only for the key.
  package var metadata: [(key: String, value: String?)] = []
  private var words: [[UInt8]] = []
  private var alternatives: [[UInt8]] = []

  package init() {}

  /// Asks for every word to occur in the name, the description, the comments or an imported ID, in any case.
  package mutating func search(for text: String) { words = text.folded.words.map { Array($0.utf8) } }

  /// Asks for at least one of the phrases to occur there.
  package mutating func search(forAnyOf phrases: [String]) {
    alternatives = phrases.map { Array($0.folded.utf8) }
  }

  package var isEmpty: Bool { metadata.isEmpty && words.isEmpty && alternatives.isEmpty }

  package func matches(_ task: Task) -> Bool {
    if isEmpty { return true }
    var text: [UInt8] = []
    task.appendSearchText(to: &text)
    return matches(metadata: task.metadata, searchText: text[...])
  }

  package func matches(metadata found: @autoclosure () -> Metadata, searchText: ArraySlice<UInt8>) -> Bool {
    guard words.allSatisfy({ Self.text(searchText, contains: $0) }) else { return false }
    guard alternatives.isEmpty || alternatives.contains(where: { Self.text(searchText, contains: $0) }) else {
      return false
    }
    if metadata.isEmpty { return true }
    let found = found()
    return metadata.allSatisfy { key, value in value == nil ? found[key] != nil : found[key] == value }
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
  /// Adds what a search looks through.
  package func appendSearchText(to bytes: inout [UInt8]) {
    for text in [summary.name, description, metadata[Metadata.importedID] ?? ""] + comments.map(\.text) {
      text.folded.withBytes { bytes += $0 }
      bytes.append(0x0A)
    }
  }
}
