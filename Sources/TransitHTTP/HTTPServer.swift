import CEvent
import TransitBase
import TransitSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// libevent's HTTP server, on 127.0.0.1 alone. It serves one thread, and lasts as long as the process.
package final class HTTPServer {
  package static let address = "127.0.0.1"
  static let silenceSeconds = 10
  static let headerBytes = 64 << 10

  package private(set) var port: UInt16 = 0
  package let broadcast: Broadcast

  private let loop: OpaquePointer
  private let http: OpaquePointer
  private let alarm: Alarm
  private let work: WorkQueues
  private let streams = Streams()
  private var handle: (HTTPRequest) -> HTTPAnswer = { _ in
    .now(HTTPResponse(.unavailable, type: "text/plain", body: []))
  }
  private var endingSignal: Int32 = 0

  /// - Parameter bodyBytes: A request with more is refused as it arrives.
  package init(bodyBytes: Int) throws {
    if let failure = libevent.failure {
      throw TransitError(missingLibrary: "libevent", reason: String(cString: failure))
    }
    guard let loop = libevent.event_base_new(), let http = libevent.evhttp_new(loop) else {
      throw Self.failure("start a server")
    }
    self.loop = loop
    self.http = http
    alarm = try Alarm()
    work = WorkQueues(ringing: alarm)
    broadcast = Broadcast(ringing: alarm)
    libevent.evhttp_set_allowed_methods(http, UInt16(EVHTTP_REQ_GET.rawValue | EVHTTP_REQ_POST.rawValue))
    libevent.evhttp_set_max_body_size(http, bodyBytes)
    libevent.evhttp_set_max_headers_size(http, Self.headerBytes)
    libevent.evhttp_set_timeout(http, Int32(Self.silenceSeconds))
    // Without this, a client that is still sending too much never sees the refusal.
    _ = libevent.evhttp_set_flags(http, EVHTTP_SERVER_LINGERING_CLOSE)
    libevent.evhttp_set_bevcb(http, { loop, _ in ArrivalDeadline.makeConnection(in: loop) }, nil)
  }

  /// Port 0 is any that is free. False if another program has the port.
  package func listen(on wanted: UInt16) throws -> Bool {
    guard let bound = libevent.evhttp_bind_socket_with_handle(http, Self.address, wanted) else {
      if errno == EADDRINUSE { return false }
      throw Self.failure("listen on port \(wanted)")
    }
    let socket = libevent.evhttp_bound_socket_get_fd(bound)
    // Connections inherit this. Without it, an answer's last packet may wait 40 ms.
    var isOn: Int32 = 1
    setsockopt(socket, Int32(IPPROTO_TCP), TCP_NODELAY, &isOn, socklen_t(MemoryLayout<Int32>.size))
    var name = sockaddr()
    var size = socklen_t(MemoryLayout<sockaddr>.size)
    guard getsockname(socket, &name, &size) == 0 else { throw Self.failure("learn the port") }
    port = UInt16(bigEndian: unsafeBitCast(name, to: sockaddr_in.self).sin_port)
    return true
  }

  /// Serves until a signal asks the process to end, and returns that. The handler must never wait.
  package func run(answeringWith handler: @escaping (HTTPRequest) -> HTTPAnswer) throws -> Int32 {
    handle = handler
    let context = Unmanaged.passUnretained(self).toOpaque()
    libevent.evhttp_set_gencb(http, { request, server in HTTPServer.from(server)?.answer(request) }, context)
    let rung = libevent.event_new(
      loop, alarm.descriptor, Int16(EV_READ | EV_PERSIST),
      { _, _, server in HTTPServer.from(server)?.sendWhatIsReady() }, context)
    let signalled = Interruptions.signals.map { signal in
      libevent.event_new(
        loop, signal, Int16(EV_SIGNAL | EV_PERSIST),
        { signal, _, server in HTTPServer.from(server)?.stop(for: signal) }, context)
    }
    guard ([rung] + signalled).allSatisfy({ libevent.event_add($0, nil) == 0 }),
      libevent.event_base_dispatch(loop) == 0
    else {
      throw Self.failure("wait for requests")
    }
    return endingSignal
  }

  private func answer(_ request: OpaquePointer?) {
    ArrivalDeadline.clear(
      for: libevent.evhttp_connection_get_bufferevent(libevent.evhttp_request_get_connection(request)))
    switch handle(HTTPRequest(request)) {
    case .now(let response): response.send(answering: request)
    case .later(let queue, let body): work.add(body, to: queue, for: request)
    case .stream(let start): streams.open(with: start, answering: request)
    }
  }

  private func sendWhatIsReady() {
    alarm.silence()
    work.sendFinished()
    streams.send(broadcast.takeUnsent())
  }

  private func stop(for signal: Int32) {
    endingSignal = signal
    _ = libevent.event_base_loopbreak(loop)
  }

  private static func from(_ pointer: UnsafeMutableRawPointer?) -> HTTPServer? {
    pointer.map { Unmanaged<HTTPServer>.fromOpaque($0).takeUnretainedValue() }
  }

  private static func failure(_ activity: String) -> TransitError {
    TransitError(
      .systemFailed, "Could not \(activity): \(String(cString: strerror(errno))).",
      remedy: "Use a port from 1024 up, and check that this process may open sockets on \(address).")
  }
}
