import CEvent
import TransitBase

/// A request that has arrived whole.
package struct HTTPRequest: Sendable {
  package enum Method: String, Sendable {
    case get = "GET"
    case post = "POST"
  }

  package let method: Method
  /// As it was sent, with no escape decoded.
  package let path: String
  package let body: [UInt8]
  private let headers: [(name: String, value: String)]

  init(_ raw: OpaquePointer?) {
    let first = libevent.evhttp_request_get_input_headers(raw)?.pointee.tqh_first
    let entries = first.map { sequence(first: $0) { $0.pointee.next.tqe_next } }
    let input = libevent.evhttp_request_get_input_buffer(raw)
    let rawPath = libevent.evhttp_uri_get_path(libevent.evhttp_request_get_evhttp_uri(raw))
    method = libevent.evhttp_request_get_command(raw) == EVHTTP_REQ_POST ? .post : .get
    path = rawPath.map { String(cString: $0) } ?? ""
    headers = entries?.map { (String(cString: $0.pointee.key), String(cString: $0.pointee.value)) } ?? []
    body = Array(
      UnsafeBufferPointer(
        start: libevent.evbuffer_pullup(input, -1), count: libevent.evbuffer_get_length(input)))
  }

  /// The values of a header that came more than once are joined by commas.
  package func header(_ name: String) -> String? {
    let values = headers.filter { $0.name.lowercased() == name.lowercased() }.map(\.value)
    return values.isEmpty ? nil : values.joined(separator: ", ")
  }
}
