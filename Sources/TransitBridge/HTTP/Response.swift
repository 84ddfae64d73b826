import TransitBase
import TransitJSON

/// A host's answer.
struct Response {
  private static let months = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
  ]

  let status: Int
  let body: [UInt8]
  /// The reading of `Clock.uptime` when the request left.
  let askedAt: Int
  private let headers: [String: String]

  /// A proxy's headers may come before the host's.
  init(headerText: String, body: [UInt8], askedAt: Int) {
    let lines = headerText.lines
    let block = lines[(lines.lastIndex { $0.hasPrefix("HTTP/") } ?? 0)...]
    status = block.first?.words.dropFirst().first.flatMap { Int($0) } ?? 0
    headers = Dictionary(block.compactMap { $0.cut(at: ":") }.map { ($0.folded, $1.trimmed) }) {
      "\($0), \($1)"
    }
    self.body = body
    self.askedAt = askedAt
  }

  /// The name must be in lower case.
  subscript(header: String) -> String? { headers[header] }

  func number(in header: String) -> Int? { self[header].flatMap { Int(digits: $0.utf8.prefix(12)) } }

  /// From a form such as `Wed, 30 Dec 2026 06:14:33 GMT`.
  func time(in header: String) -> Timestamp? {
    guard let words = self[header]?.words, words.count == 6,
      let month = Self.months.firstIndex(of: words[2].folded)
    else { return nil }
    return Timestamp("\(words[3])-\((month + 1).padded(to: 2))-\(words[1])T\(words[4])Z", in: .utc)
  }

  /// Only the query of the next page's address is used, so that a link cannot lead to another host.
  var nextPageQuery: String? {
    let link = self["link"]?.split(separator: "<").first { $0.contains(#"rel="next""#) }
    let query = link.flatMap { String($0.prefix { $0 != ">" }).cut(at: "?") }?.after
    return query.flatMap { WebAddress.isPlain($0) ? $0 : nil }
  }

  /// What the host says is wrong. A proxy's page of HTML says nothing.
  var complaint: String {
    guard let json = Result(catching: { try JSON(parsing: body) }).success else { return "" }
    let details = json["errors"]?.elements.map { error in
      error.string ?? error["message"]?.string
        ?? [error["field"], error["code"]].compactMap { $0?.string }.joined(separator: " ")
    }
    return ([json["message"]?.string ?? ""] + (details ?? [])).filter { !$0.isBlank }.joined(separator: ": ")
  }
}
