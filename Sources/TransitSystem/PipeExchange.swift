#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Feeds a child's input while draining its two outputs, so that no full pipe can stall either side.
struct PipeExchange {
  private var unsent: ArraySlice<UInt8> = []
  private var input: Descriptor?
  private var output: Descriptor?
  private var errors: Descriptor?

  /// Makes the three pipes and lends the child's ends to `spawn`.
  mutating func connect(_ spawn: (Int32, Int32, Int32) throws -> pid_t) throws -> pid_t {
    let pipes = (input: try Descriptor.pipe(), output: try Descriptor.pipe(), errors: try Descriptor.pipe())
    try systemCall("set up a pipe") { fcntl(pipes.input.writer.raw, F_SETFL, O_NONBLOCK) }
    input = pipes.input.writer
    output = pipes.output.reader
    errors = pipes.errors.reader
    return try withExtendedLifetime(pipes) {
      try spawn(pipes.input.reader.raw, pipes.output.writer.raw, pipes.errors.writer.raw)
    }
  }

  mutating func complete(sending bytes: [UInt8], patience: Subprocess.Patience, childHasEnded: () -> Bool)
    throws -> Subprocess.Result
  {
    unsent = bytes[...]
    if unsent.isEmpty { input = nil }
    var result = Subprocess.Result()
    var lastHeard = Clock.uptime
    // A daemon that the child started, such as ssh's connection sharing, may keep the pipes open for ever.
    var isOver = false
    while output != nil || errors != nil {
      let remaining =
        switch patience {
        case .unlimited: Int.max
        case .silence(let limit): lastHeard + limit - Clock.uptime
        case .untilStuck(let isStuck): Clock.uptime - lastHeard >= 100 && isStuck() ? 0 : Int.max
        }
      result.timedOut = remaining <= 0 && !isOver
      if result.timedOut { break }
      var watched = [(input, POLLOUT), (output, POLLIN), (errors, POLLIN)].map { end, event in
        pollfd(fd: end?.raw ?? -1, events: Int16(event), revents: 0)
      }
      let ready = try systemCall("wait for a child process") {
        poll(&watched, 3, isOver ? 0 : Int32(min(remaining, 100)))
      }
      if ready == 0, isOver { break }
      if ready == 0 { isOver = childHasEnded() } else { lastHeard = Clock.uptime }
      if watched[0].revents != 0 { send() }
      if watched[1].revents != 0 { try Self.receive(from: &output, into: &result.output) }
      if watched[2].revents != 0 { try Self.receive(from: &errors, into: &result.errors) }
    }
    input = nil
    return result
  }

  private mutating func send() {
    guard let pipe = input else { return }
    let sent = unsent.withUnsafeBytes { write(pipe.raw, $0.baseAddress, $0.count) }
    if sent < 0, errno == EAGAIN || errno == EINTR { return }
    // A child that stops reading explains itself by its exit code.
    unsent = sent < 0 ? [] : unsent.dropFirst(sent)
    if unsent.isEmpty { input = nil }
  }

  private static func receive(from pipe: inout Descriptor?, into bytes: inout [UInt8]) throws {
    guard let open = pipe else { return }
    if try readSome(from: open.raw, named: "a child's output", into: &bytes, upTo: 65_536) == 0 { pipe = nil }
  }
}
