import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

package enum StandardStream: Int32, Sendable {
  case input, output, error

  package var isTerminal: Bool { isatty(rawValue) == 1 }

  package var terminalSize: (columns: Int, rows: Int)? {
    let size = transit_terminal_size(rawValue)
    return size.ws_col > 0 ? (Int(size.ws_col), Int(size.ws_row)) : nil
  }

  /// Writes everything. A reader that has gone away wanted no more, so that is no error.
  package func write(_ bytes: [UInt8]) throws {
    do {
      try writeAll(bytes, to: rawValue, named: name)
    } catch let error as SystemError where error.kind == .closedPipe {
      return
    }
  }

  /// Whether reading would return at once, with data or at the end.
  package func isReady(withinMilliseconds patience: Int32) throws -> Bool {
    var watched = pollfd(fd: rawValue, events: Int16(POLLIN), revents: 0)
    try systemCall("read \(name)") { poll(&watched, 1, patience) }
    return watched.revents & Int16(POLLIN | POLLHUP) != 0
  }

  package func readToEnd(limit: Int) throws -> [UInt8] {
    try readAll(from: rawValue, named: name, fileSize: nil, limit: limit)
  }

  private var name: String {
    switch self {
    case .input: "standard input"
    case .output: "standard output"
    case .error: "standard error"
    }
  }
}

/// The cells that a scalar fills in a terminal, or nil if the C library does not know it.
package func terminalCells(of scalar: Unicode.Scalar) -> Int? {
  let width = Int(transit_scalar_width(scalar.value))
  return width < 0 ? nil : width
}
