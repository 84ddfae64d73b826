import TransitAPI
import TransitBase
import TransitHTML
import TransitHTTP
import TransitJSON
import TransitService
import TransitViews

/// Says how each request is answered. docs/web.md lists the routes.
struct Router {
  let service: Service
  let gate: Gate
  let feed: ChangeFeed

  func answer(_ request: HTTPRequest) -> HTTPAnswer {
    guard gate.isLocal(request) else {
      return .refusal(
        .forbidden, "This server accepts requests only at its own address, and not from other sites.",
        remedy: "Use the address that 'transit serve' printed.")
    }
    // The page holds nothing of the tracker, and must load before it can send a token.
    if request.method == .get, let asset = PageAsset(at: request.path) {
      return .now(HTTPResponse(type: asset.mediaType, body: asset.bytes).guarded)
    }
    if request.method == .post, request.path == "/session" {
      return .now(HTTPResponse(json: ["token": JSON(gate.redeem(String(utf8: request.body)))]))
    }
    guard gate.hasToken(request) else {
      return .refusal(
        .unauthorized, "The token is missing or wrong.",
        remedy:
          "Send 'Authorization: Bearer TOKEN', with the token in the address that 'transit serve' printed.")
    }
    return answerTrusted(request)
  }

  private func answerTrusted(_ request: HTTPRequest) -> HTTPAnswer {
    let steps = request.path.split(separator: "/").map { String($0).percentDecoded }
    switch (request.method, steps.first, steps.count) {
    case (.get, "events", 1):
      return .stream(HTTPResponse(type: "text/event-stream", body: Array(ChangeFeed.greeting.utf8)).guarded)
    case (.post, "api", 2):
      return operation(named: steps[1], body: request.body)
    case (.post, "page", 2):
      guard let call = PageCall.named(steps[1]) else { return Self.noRoute(for: request) }
      return pageCall(queue: call.name, access: call.access) {
        try call.run(Self.input(in: request.body), $0)
      }
    case (.post, "attach", 3):
      return pageCall(queue: "attach", access: .fresh) {
        try PageCall.attach(request.body, named: steps[2], to: steps[1], for: $0)
      }
    case (.post, "store", 3):
      return pageCall(queue: "attach", access: .fresh) {
        try PageCall.store(request.body, named: steps[2], for: steps[1], asking: $0)
      }
    case (.get, "api", 2):
      return .refusal(.methodNotAllowed, "An operation cannot be run with GET.", remedy: "Use POST.")
    default:
      return Self.noRoute(for: request)
    }
  }

  private func operation(named name: String, body: [UInt8]) -> HTTPAnswer {
    let operation: Operation
    do {
      operation = try Operation.named(name)
    } catch {
      return .now(HTTPResponse(.notFound, json: JSON(error)))
    }
    let service = operation.service(from: service, keeper: feed.keeper)
    return .later(queue: name) { [feed] in
      let work = { try operation.run(Self.input(in: body), for: $0) }
      return Outcome.running(work, on: service, telling: feed, wording: \.shellWords).responseForProgram
    }
  }

  private func pageCall(
    queue: String, access: PageCall.Access, _ body: @escaping @Sendable (Caller) throws -> JSON
  ) -> HTTPAnswer {
    var chosen = service
    if access == .sharedSnapshot { chosen.keeper = feed.keeper }
    return .later(queue: queue) { [chosen, feed] in
      Outcome.running(body, on: chosen, telling: feed, wording: \.pageWords).responseForPage
    }
  }

  private static func input(in body: [UInt8]) throws -> JSON { body.isEmpty ? [:] : try JSON(parsing: body) }

  private static func noRoute(for request: HTTPRequest) -> HTTPAnswer {
    .refusal(
      .notFound, "There is nothing at \(request.path.quoted).",
      remedy: "Run an operation with POST /api/OPERATION.")
  }
}
