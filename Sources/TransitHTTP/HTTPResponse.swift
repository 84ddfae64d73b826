import CEvent

package struct HTTPResponse: Sendable {
  package enum Status: Int32, Sendable {
    case ok = 200
    case badRequest = 400
    case unauthorized = 401
    case forbidden = 403
    case notFound = 404
    case methodNotAllowed = 405
    case conflict = 409
    case tooLarge = 413
    case failed = 500
    case badGateway = 502
    case unavailable = 503
  }

  package let status: Status
  package var headers: [(name: String, value: String)]
  package let body: [UInt8]

  package init(_ status: Status = .ok, type: String, body: [UInt8]) {
    self.status = status
    self.body = body
    headers = [("Content-Type", type)]
  }

  /// This frees the request, whether or not its client is still there.
  func send(answering request: OpaquePointer?) {
    addHeaders(to: request)
    _ = libevent.evbuffer_add(libevent.evhttp_request_get_output_buffer(request), body, body.count)
    libevent.evhttp_send_reply(request, status.rawValue, nil, nil)
  }

  func addHeaders(to request: OpaquePointer?) {
    for (name, value) in headers {
      _ = libevent.evhttp_add_header(libevent.evhttp_request_get_output_headers(request), name, value)
    }
  }
}

/// How a request is to be answered.
package enum HTTPAnswer {
  case now(HTTPResponse)
  /// By work on another thread. Only a few of one queue run at once, so that slow work holds up no other kind.
  case later(queue: String, @Sendable () -> HTTPResponse)
  /// With a body that goes on, with whatever is broadcast, until the client leaves.
  case stream(HTTPResponse)
}
