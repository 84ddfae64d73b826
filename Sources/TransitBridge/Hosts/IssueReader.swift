import TransitBase
import TransitJSON
import TransitStore

/// Reads a repository's issues and comments.
struct IssueReader {
  struct Page<Item> {
    let items: [Item]
    /// Nil for the last.
    let nextQuery: String?
    /// Of the whole list, where the host says.
    let total: Int?
    /// When it was asked for, by the host's clock.
    let time: Timestamp
  }

  let client: HostClient
  let adapter: any HostAdapter

  init(for bridge: Bridge, in workspace: Workspace) throws {
    adapter = bridge.adapter
    client = try HostClient(for: bridge, parameters: adapter.parameters, in: workspace)
  }

  /// For the first page of those that have changed since a time, or of all.
  func issuesQuery(since time: Timestamp?) -> String {
    adapter.parameters.issuesQuery + "&" + commentsQuery(since: time)
  }

  func commentsQuery(since time: Timestamp?) -> String {
    (time.map { "since=\($0)&" } ?? "") + adapter.parameters.firstPageQuery
  }

  /// Without pull requests.
  func issues(query: String) throws -> Page<Issue> {
    try page(client.readRepositoryList("issues", query: query), of: query) { json in
      json["pull_request"]?.isNull == false ? nil : try issue(from: json)
    }
  }

  /// Of all issues.
  func comments(query: String) throws -> Page<IssueComment> {
    try page(client.readRepositoryList("issues/comments", query: query), of: query, comment)
  }

  func issue(_ number: Int) throws -> Issue {
    try issue(from: client.json(in: client.read("issues/\(number)")))
  }

  func comments(on issue: Issue) throws -> [IssueComment] {
    try wholeList("issues/\(issue.number)/comments").map(comment).keyed(by: \.id).values.sorted {
      $0.id < $1.id
    }
  }

  func issueIfPresent(_ number: Int) throws -> Issue? {
    do {
      return try issue(number)
    } catch let refusal as Refusal where refusal.isGone {
      return nil
    }
  }

  func allIssues(since time: Timestamp) throws -> [Issue] {
    try allItems(from: issuesQuery(since: time), reading: issues)
  }

  func wholeList(_ path: String, filter: String? = nil) throws -> [JSON] {
    try allItems(from: (filter.map { $0 + "&" } ?? "") + adapter.parameters.firstPageQuery) { query in
      try page(client.read(path, query: query), of: query) { $0 }
    }
  }

  /// Gives `body` each page in turn. One that leads back to an earlier page is refused.
  func forEachPage<Item>(
    from firstQuery: String, reading read: (String) throws -> Page<Item>, _ body: (Page<Item>) throws -> Void
  ) throws {
    var seen: Set<String> = []
    var next: String? = firstQuery
    while let query = next {
      guard seen.insert(query).inserted else { throw TransitError(unexpectedReplyFrom: client.bridge) }
      let page = try read(query)
      try body(page)
      next = page.nextQuery
    }
  }

  private func allItems<Item>(from firstQuery: String, reading read: (String) throws -> Page<Item>) throws
    -> [Item]
  {
    var items: [Item] = []
    try forEachPage(from: firstQuery, reading: read) { items += $0.items }
    return items
  }

  func issue(from json: JSON) throws -> Issue {
    guard var issue = Issue(json) else { throw TransitError(unexpectedReplyFrom: client.bridge) }
    adapter.complete(&issue, from: json)
    return issue
  }

  func comment(from json: JSON) throws -> IssueComment {
    guard let comment = IssueComment(json) else { throw TransitError(unexpectedReplyFrom: client.bridge) }
    return comment
  }

  private func page<Item>(_ response: Response, of query: String, _ read: (JSON) throws -> Item?) throws
    -> Page<Item>
  {
    let json = try client.json(in: response)
    guard json.members == nil else { throw TransitError(unexpectedReplyFrom: client.bridge) }
    let total = response.number(in: "x-total-count")
    let next =
      response.nextPageQuery ?? adapter.queryAfter(query, itemCount: json.elements.count, total: total)
    return Page(
      items: try json.elements.compactMap(read), nextQuery: next, total: total,
      time: client.time(atUptime: response.askedAt))
  }
}
