import TransitSystem

/// The terminal's alternate screen, redrawn only in the rows that changed.
package final class Screen {
  /// The alternate screen, mouse drags in the SGR form, and bracketed paste.
  private static let modes = ["1049", "1002", "1006", "2004"]

  package let terminal: RawTerminal
  private let support = ColorSupport(of: .output)
  private var shown: [Line] = []

  package init() throws { terminal = try RawTerminal() }

  package var size: (columns: Int, rows: Int) { StandardStream.output.terminalSize ?? (80, 24) }

  package func open() throws {
    try terminal.enter()
    // With wrapping off, a character that the terminal draws wider than we think cannot push the rows apart.
    try send(Self.modes.map { "\u{1B}[?\($0)h" }.joined() + "\u{1B}[?25l\u{1B}[?7l")
    forget()
  }

  package func close() throws {
    try send("\u{1B}[?7h\u{1B}[?25h" + Self.modes.reversed().map { "\u{1B}[?\($0)l" }.joined())
    try terminal.leave()
  }

  /// Gives the terminal back as it was for as long as `body` runs.
  package func closed<Value>(_ body: () throws -> Value) throws -> Value {
    try close()
    let result = Result { try terminal.withPlainSignals(body) }
    try open()
    return try result.get()
  }

  package func forget() { shown = [] }

  package func draw(_ lines: [Line]) throws {
    var output: [UInt8] = []
    for (row, line) in lines.enumerated() where row >= shown.count || shown[row] != line {
      output += "\u{1B}[\(row + 1);1H\u{1B}[2K".utf8
      line.render(support, into: &output)
    }
    shown = lines
    try StandardStream.output.write(output)
  }

  private func send(_ text: String) throws { try StandardStream.output.write(Array(text.utf8)) }
}
