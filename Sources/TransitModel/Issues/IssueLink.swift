import TransitBase

/// What ties a task to an issue on a host. It is kept in the task's metadata, under keys that end in the bridge's name.
package struct IssueLink: Equatable, Sendable {
  package static let baseKeyStart = "bridge-base."
  private static let urlKeyStart = "bridge."
  private static let endKeyStart = "bridge-ended."
  private static let referenceStart = "gh-"

  /// Such as `github.com/owner/repo`.
  package var bridge: String
  /// For people, and to recognise the issue by. No request ever goes to it.
  package let url: String
  package let number: Int
  /// What task and issue last agreed on. The words are a set, and merge as one.
  package var base: [String]
  /// Why nothing is exchanged any more, as when the issue was deleted.
  package var end: String?

  package init(bridge: String, url: String, number: Int, base: [String]) {
    self.bridge = bridge
    self.url = url
    self.number = number
    self.base = base
  }

  /// The number in `gh-123`.
  package static func number(typed text: String) -> Int? {
    guard text.folded.hasPrefix(referenceStart) else { return nil }
    return Int(digits: text.utf8.dropFirst(referenceStart.utf8.count))
  }

  package static func number(inURL url: String) -> Int? {
    url.split(separator: "/").last.flatMap { Int(digits: $0.utf8) }
  }

  package static func reference(to number: Int) -> String { referenceStart + String(number) }

  /// Also those that were copied from another task.
  static func all(in metadata: Metadata) -> [IssueLink] {
    metadata.entries.compactMap { key, base in
      guard key.hasPrefix(baseKeyStart) else { return nil }
      let bridge = String(key.dropFirst(baseKeyStart.count))
      guard let url = metadata[urlKeyStart + bridge],
        let number = number(inURL: url)
      else { return nil }
      var link = IssueLink(bridge: bridge, url: url, number: number, base: base.words)
      link.end = metadata[endKeyStart + bridge]
      return link
    }
  }

  fileprivate static func write(_ link: IssueLink?, of bridge: String, to metadata: inout Metadata) {
    metadata[urlKeyStart + bridge] = link?.url
    metadata[baseKeyStart + bridge] = link?.base.uniqued().sorted().joined(separator: " ")
    metadata[endKeyStart + bridge] = link?.end
  }
}

extension Task {
  /// A link holds the UUID of the task that it was made for, so a copy of the file has none.
  package var issueLinks: [IssueLink] {
    IssueLink.all(in: metadata).compactMap { stored in
      guard stored.base.contains(linkBinding) else { return nil }
      var link = stored
      link.base.removeAll { $0 == linkBinding }
      return link
    }
  }

  package subscript(linkThrough bridge: String) -> IssueLink? {
    get { issueLinks.first { $0.bridge == bridge } }
    set {
      var bound = newValue
      bound?.base.append(linkBinding)
      IssueLink.write(bound, of: bridge, to: &metadata)
    }
  }

  private var linkBinding: String { "task:\(summary.uuid)" }
}
