import Testing
import TransitBase
import TransitModel

@testable import TransitBridge

@Suite struct BridgeRuleTests {
  private static let now = Timestamp(seconds: 1_796_313_600)

  @Test(arguments: [
    "Acme/shop", " acme/shop/ ", "github.com/acme/shop", "git@github.com:acme/shop.git",
    "https://github.com/acme/shop/issues/",
  ])
  func aRepositoryHasOneNameHoweverItIsTyped(text: String) throws {
    let bridge = try Bridge(kind: .github, typed: text, api: nil, project: "website")
    #expect(bridge.name == "github.com/acme/shop")
    #expect(bridge.apiURL == "https://api.github.com")
  }

  @Test(arguments: [
    ("https://api.acme.ghe.com", false), ("https://api.github.com:443/", false),
    ("http://127.0.0.1:9", false),
    ("https://git.example.com/api/v3", true), ("https://api.github.com.example.com", true),
    ("http://127.0.0.1.example.com", true),
  ])
  func onlyGitHubsOwnAddressesGetItsToken(api: String, isEnterpriseServer: Bool) throws {
    let bridge = try Bridge(kind: .github, typed: "acme/shop", api: api, project: "website")
    #expect(bridge.isEnterpriseServer == isEnterpriseServer)
  }

  @Test(arguments: [
    (403, "Retry-After: 7", 7), (503, "Retry-After: Thu, 03 Dec 2026 16:00:30 GMT", 30),
    (403, "X-RateLimit-Remaining: 0\r\nX-RateLimit-Reset: 1796313610", 11), (429, "", 120),
    (403, "X-RateLimit-Remaining: 9\r\nX-RateLimit-Reset: 1796313610", nil), (200, "Retry-After: 7", nil),
  ])
  func aRateLimitSaysHowLongToWait(status: Int, headers: String, seconds: Int?) {
    let text = "HTTP/1.1 200 Connection established\r\n\r\nHTTP/2 \(status)\r\n\(headers)\r\n\r\n"
    let response = Response(headerText: text, body: [], askedAt: 0)
    #expect(RateLimit(in: response, at: Self.now, earlierCount: 1)?.waitSeconds == seconds)
  }

  @Test(arguments: ["Ana", "A --> B", "`@all` 100%", "暗 黒"])
  func aPostedCommentIsKnownAgain(author: String) throws {
    let comment = TaskComment(author: author, isAgent: true, created: Self.now, text: "One\n\nTwo")
    let marker = try #require(Marker.Comment(comment))
    let body = Marker.commentBody(comment.text, marking: marker)
    #expect(body.ranges(of: "-->").last?.upperBound == body.endIndex)
    #expect(body.lines.last?.ranges(of: "-->").count == 1)
    let read = Marker.splitComment(body)
    #expect(read.marker?.comment(saying: read.text) == comment)
  }

  @Test func whatALaterVersionStoredIsKept() {
    let words = ["due:0a0a0a0a", "label:0b0b0b0b/-", "name:0c0c0c0c"]
    #expect(Base(words: words).words == words)
    let text = "account ana\nsomething new\n"
    #expect(SharedState(text: text).text == text)
  }
}
