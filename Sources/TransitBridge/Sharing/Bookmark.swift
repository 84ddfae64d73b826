import TransitBase

/// How far a host's changes have been read.
///
/// It holds only for tasks with the very links that it was made for. So another branch, a merge or a reverted commit can
/// make a run read more, and never less.
struct Bookmark: Equatable {
  /// A place in the list of changed issues, or of changed comments.
  struct Position: Equatable {
    /// All that changed before this has been read. Nil until the whole list has been.
    var since: Timestamp?
    /// For a reading that was cut short: when it began, and its next page.
    var began: Timestamp?
    var nextQuery: String?

    fileprivate var words: [String] {
      [since?.exact, began?.exact, nextQuery].map { $0 ?? Bookmark.nothing }
    }
  }

  private static let nothing = "-"

  /// Stands for all links of the bridge.
  var links: UUID
  var issues = Position()
  var comments = Position()

  init(links: UUID) { self.links = links }

  init?(words: [String]) {
    guard words.count == 7, words.allSatisfy(WebAddress.isPlain), let links = UUID(words[0]) else {
      return nil
    }
    func position(at start: Int) -> Position {
      Position(
        since: Timestamp(words[start], in: .utc), began: Timestamp(words[start + 1], in: .utc),
        nextQuery: words[start + 2] == Self.nothing ? nil : words[start + 2])
    }
    self.links = links
    issues = position(at: 1)
    comments = position(at: 4)
  }

  var words: [String] { [links.description] + issues.words + comments.words }
}
