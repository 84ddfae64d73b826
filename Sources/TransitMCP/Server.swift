import TransitBase
import TransitJSON
import TransitService
import TransitSystem

/// JSON-RPC on standard input and output, one request at a time.
package struct Server {
  private var methods: Methods

  package init(service: Service) {
    methods = Methods(tools: ToolRunner(service: service))
  }

  package mutating func run() throws {
    var channel = try Channel()
    while let message = try channel.receive(limit: Limits.requestBytes) {
      if let answer = answer(to: message), try !channel.send(answer.encoded()) { return }
    }
  }

  private mutating func answer(to message: Channel.Message) -> JSON? {
    switch message {
    case .oversized(let head, let tail):
      return RPCError(.invalidRequest, TransitError.requestTooLarge.message.toolText).response(
        id: Self.id(inHead: head, tail: tail))
    case .whole(let bytes):
      if bytes.trimmed.isEmpty { return nil }
      do {
        return answer(toParsed: try JSON(parsing: bytes))
      } catch {
        return RPCError(.parseError, error.cause).response(id: nil)
      }
    }
  }

  private mutating func answer(toParsed message: JSON) -> JSON? {
    guard case .array(let batch) = message, !batch.isEmpty, methods.acceptsBatches else {
      return answer(toRequest: message)
    }
    let answers = batch.compactMap { answer(toRequest: $0) }
    return answers.isEmpty ? nil : .array(answers)
  }

  private mutating func answer(toRequest request: JSON) -> JSON? {
    let id = request["id"].flatMap { $0.string != nil || $0.integer != nil ? $0 : nil }
    // We send no requests, so an answer can only be a stray one.
    if request["method"] == nil, request["result"] ?? request["error"] != nil { return nil }
    guard request["jsonrpc"]?.string == "2.0", let method = request["method"]?.string,
      id != nil || request["id"] == nil
    else {
      return RPCError(
        .invalidRequest,
        #"Expected an object with "jsonrpc": "2.0", a method, and an id that is a string or an integer."#
      ).response(id: id)
    }
    guard let id else { return nil }
    do {
      return ["jsonrpc": "2.0", "id": id, "result": try methods.call(method, request["params"] ?? [:])]
    } catch {
      return error.response(id: id)
    }
  }

  /// Without its id, a client would wait for ever. Clients put it before the parameters, or last.
  private static func id(inHead head: [UInt8], tail: [UInt8]) -> JSON? {
    let opening = head.firstRange(of: #""params""#.utf8).map { head[..<$0.upperBound] + ":0}".utf8 }
    let closing = tail.lastIndex(of: UInt8(ascii: "}")).flatMap { end in
      tail[..<end].lastIndex(of: UInt8(ascii: "}")).map { #"{"params":0"#.utf8 + tail[($0 + 1)...] }
    }
    // Either guess may be no JSON at all.
    return [opening, closing].lazy.compactMap { part in
      part.flatMap { bytes in Result { try JSON(parsing: Array(bytes)) }.success?["id"] }
    }.first
  }
}

struct RPCError: Error {
  enum Code: Int {
    case parseError = -32_700
    case invalidRequest = -32_600
    case unknownMethod = -32_601
    case invalidParameters = -32_602
    case missingResource = -32_002
    case unsupportedVersion = -32_022
  }

  private let body: JSON

  init(_ code: Code, _ message: String, data: JSON? = nil) {
    body = JSON.object(
      [("code", .integer(code.rawValue)), ("message", .string(message))] + (data.map { [("data", $0)] } ?? [])
    )
  }

  func response(id: JSON?) -> JSON {
    .object([("jsonrpc", "2.0")] + (id.map { [("id", $0)] } ?? []) + [("error", body)])
  }
}
