import TransitBase

/// The words by which a commit's message closes or reopens an issue on GitHub, Gitea or GitLab.
enum HostKeywords {
  private static let keywords: Set = [
    "close", "closes", "closed", "closing", "fix", "fixes", "fixed", "fixing", "resolve", "resolves",
    "resolved", "resolving", "implement", "implements", "implemented", "implementing", "reopen", "reopens",
    "reopened",
  ]
  /// What stands before the number in `#12`, `owner/repo!12`, `GH-12` and an issue's address.
  private static let numberSigns = ["#", "!", "gh-", "/issues/", "/pull/", "/pulls/"]

  /// Makes `Fixes #12` into `'Fixes' #12`, on which no host acts.
  static func quoted(in line: String) -> String {
    var result = ""
    var rest = line[...]
    while let start = rest.firstIndex(where: isPartOfWord) {
      let word = rest[start...].prefix(while: isPartOfWord)
      result += rest[..<start]
      rest = rest[word.endIndex...]
      result += keywords.contains(word.lowercased()) && startsWithIssue(rest) ? "'\(word)'" : word
    }
    return result + rest
  }

  private static func isPartOfWord(_ character: Character) -> Bool { character.isASCII && character.isLetter }

  private static func startsWithIssue(_ text: Substring) -> Bool {
    let words = text.drop { $0 == ":" }.lowercased().split(whereSeparator: \.isWhitespace)
    guard text.first != "'", let next = words.first(where: { $0 != "issue" && $0 != "issues" }) else {
      return false
    }
    return numberSigns.contains { sign in
      next.ranges(of: sign).contains { next[$0.upperBound...].first?.isNumber == true }
    }
  }
}
