import CEvent
import Synchronization
import TransitSystem

/// Hangs up on a client that sends one request for too long. libevent's own timeout notices only silence.
enum ArrivalDeadline {
  private static let milliseconds = 15_000

  /// When the request that is arriving on each connection began.
  private static let starts = Mutex<[UInt: Int]>([:])

  /// The buffers for a new connection, whose input is timed.
  static func makeConnection(in loop: OpaquePointer?) -> OpaquePointer? {
    let connection = libevent.bufferevent_socket_new(loop, -1, 0)
    clear(for: connection)
    // Nothing tells of a client that left half way. One that is still there has been dropped by now.
    starts.withLock { $0 = $0.filter { Clock.uptime - $0.value < 2 * milliseconds } }
    _ = libevent.evbuffer_add_cb(
      libevent.bufferevent_get_input(connection),
      { _, change, connection in
        if change?.pointee.n_added != 0 { ArrivalDeadline.noteInput(on: OpaquePointer(connection)) }
      }, UnsafeMutableRawPointer(connection))
    return connection
  }

  /// For when a request is whole.
  static func clear(for connection: OpaquePointer?) {
    starts.withLock { $0[UInt(bitPattern: connection)] = nil }
  }

  private static func noteInput(on connection: OpaquePointer?) {
    let key = UInt(bitPattern: connection)
    let start = starts.withLock { starts in
      starts[key] = starts[key] ?? Clock.uptime
      return starts[key, default: 0]
    }
    if Clock.uptime - start > milliseconds {
      shutdown(libevent.bufferevent_getfd(connection), Int32(SHUT_RDWR))
    }
  }
}
