import TransitBase
import TransitModel

/// The HTML comments by which Transit knows again what it has posted, since no host can create a thing only once.
enum Marker {
  /// A task's comment as it was first posted.
  struct Comment: Equatable {
    let author: String
    let isAgent: Bool
    let created: Timestamp
    let text: Digest

    /// Nil for a comment without a byline.
    init?(_ comment: TaskComment) {
      guard let time = comment.created else { return nil }
      author = comment.author
      isAgent = comment.isAgent
      created = time
      text = Digest(of: comment.text)
    }

    fileprivate init?(words: [String]) {
      guard words.count == 4, let time = Timestamp(words[2], in: .utc),
        let name = Result(catching: { try Valid.name(words[0].percentDecoded, of: "author") }).success
      else { return nil }
      author = name
      isAgent = words[1] == "agent"
      created = time
      text = Digest(spelled: words[3])
    }

    var byline: Digest { Digest(ofBylineOf: comment(saying: "")) }

    func comment(saying text: String) -> TaskComment {
      TaskComment(author: author, isAgent: isAgent, created: created, text: text)
    }

    fileprivate var words: [String] {
      [author.percentEncoded, isAgent ? "agent" : "person", created.description, text.description]
    }

    /// The host shows only the token's account. As code, a name can neither mention anyone nor be markup.
    fileprivate var signature: String {
      "— `\(author.replacing("`", with: "'"))`\(isAgent ? " (agent)" : ""), through Transit"
    }
  }

  private static let taskKind = "transit:task"
  private static let commentKind = "transit:comment"

  static func issueBody(_ description: String, marking tasks: [UUID]) -> String {
    ([description] + tasks.map { line(taskKind, [$0.description]) }).joined(separator: "\n\n").trimmed
  }

  static func splitIssue(_ text: String) -> (body: String, tasks: [UUID]) {
    func task(in line: String) -> UUID? { words(in: line, after: taskKind)?.first.flatMap { UUID($0) } }
    let lines = text.lines
    return (lines.filter { task(in: $0) == nil }.joined(separator: "\n").trimmed, lines.compactMap(task))
  }

  static func commentBody(_ text: String, marking comment: Comment) -> String {
    [text, comment.signature, line(commentKind, comment.words)].joined(separator: "\n\n")
  }

  /// Whoever edits the comment on the host may write below the marker.
  static func splitComment(_ text: String) -> (text: String, marker: Comment?) {
    func marker(in line: String) -> Comment? { words(in: line, after: commentKind).flatMap(Comment.init) }
    var lines = text.lines
    guard let end = lines.lastIndex(where: { marker(in: $0) != nil }), let found = marker(in: lines[end])
    else { return (text, nil) }
    let addition = ["", found.signature, ""]
    let isSigned = lines[..<end].suffix(addition.count).elementsEqual(addition)
    lines.removeSubrange((isSigned ? end - addition.count : end)...end)
    return (lines.joined(separator: "\n").trimmed, found)
  }

  private static func line(_ kind: String, _ words: [String]) -> String {
    "<!-- \(kind) \(words.joined(separator: " ")) -->"
  }

  private static func words(in line: String, after kind: String) -> [String]? {
    guard line.hasPrefix("<!-- \(kind) "), case let words = line.words, words.last == "-->" else {
      return nil
    }
    return Array(words.dropFirst(2).dropLast())
  }
}
