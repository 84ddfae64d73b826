import CEvent
import Synchronization
import TransitSystem

/// Lets any thread send to all of a server's open streams.
package final class Broadcast: Sendable {
  private let unsent = Mutex<[UInt8]>([])
  private let alarm: Alarm

  init(ringing alarm: Alarm) { self.alarm = alarm }

  package func send(_ text: String) {
    unsent.withLock { $0 += text.utf8 }
    alarm.ring()
  }

  func takeUnsent() -> [UInt8] {
    unsent.withLock { bytes in
      defer { bytes = [] }
      return bytes
    }
  }
}

/// The responses that stay open.
final class Streams {
  /// By their connections.
  private var requests: [OpaquePointer?: OpaquePointer] = [:]

  func open(with start: HTTPResponse, answering request: OpaquePointer?) {
    let connection = libevent.evhttp_request_get_connection(request)
    requests[connection] = request
    libevent.evhttp_connection_set_closecb(
      connection, { connection, streams in Streams.from(streams)?.drop(connection) },
      Unmanaged.passUnretained(self).toOpaque())
    start.addHeaders(to: request)
    libevent.evhttp_send_reply_start(request, start.status.rawValue, nil)
    Self.send(start.body, to: request)

    // A listener has nothing to say, and is read from only to learn that it has left.
    let events = libevent.evhttp_connection_get_bufferevent(connection)
    var writing = timeval(tv_sec: HTTPServer.silenceSeconds, tv_usec: 0)
    _ = libevent.bufferevent_set_timeouts(events, nil, &writing)
    libevent.bufferevent_setwatermark(events, Int16(EV_READ), 0, HTTPServer.headerBytes)
    _ = libevent.bufferevent_enable(events, Int16(EV_READ))
  }

  func send(_ bytes: [UInt8]) {
    for request in requests.values { Self.send(bytes, to: request) }
  }

  private func drop(_ connection: OpaquePointer?) {
    guard let request = requests.removeValue(forKey: connection) else { return }
    // libevent leaves an unfinished request to us, and ending it is the way to free it.
    if libevent.evhttp_request_get_connection(request) == nil { libevent.evhttp_send_reply_end(request) }
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> Streams? {
    pointer.map { Unmanaged<Streams>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func send(_ bytes: [UInt8], to request: OpaquePointer?) {
    let chunk = libevent.evbuffer_new()
    defer { libevent.evbuffer_free(chunk) }
    _ = libevent.evbuffer_add(chunk, bytes, bytes.count)
    libevent.evhttp_send_reply_chunk(request, chunk)
  }
}
