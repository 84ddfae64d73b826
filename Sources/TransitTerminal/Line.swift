/// One line of styled text. Whatever goes in is made printable, so users' text is safe by construction.
package struct Line: Equatable, Sendable, ExpressibleByStringInterpolation {
  /// Printable text never holds this byte, so it can mark a change of style. The style's bytes follow it.
  private static let mark: UInt8 = 0x1B
  private static let space = UInt8(ascii: " ")

  /// UTF-8 and marks in one array: a long board is thousands of lines, and each allocation shows.
  private var bytes: [UInt8] = []
  private var endStyle = Style.plain
  package private(set) var cells = 0

  package init(_ text: String, _ style: Style = .plain) { append(text, style) }

  package init(stringLiteral text: String) { self.init(text, .plain) }

  package init(repeating scalar: Unicode.Scalar, _ count: Int, _ style: Style = .plain) {
    append(repeating: scalar, count, style)
  }

  /// An empty line with room for about this many cells.
  package init(reserving cells: Int) { bytes.reserveCapacity(cells * 3 + 32) }

  package mutating func append(_ text: String, _ style: Style = .plain) {
    guard !text.isEmpty else { return }
    let isPlainASCII = text.isPlainASCII
    let safe = isPlainASCII ? text : text.printable
    switchStyle(to: style)
    safe.withBytes { bytes += $0 }
    cells += isPlainASCII ? text.utf8.count : safe.cells
  }

  /// For spaces and rules: the scalar must be printable and one cell wide.
  package mutating func append(repeating scalar: Unicode.Scalar, _ count: Int, _ style: Style = .plain) {
    guard count > 0 else { return }
    switchStyle(to: style)
    if scalar.isASCII {
      bytes += repeatElement(UInt8(ascii: scalar), count: count)
    } else {
      for _ in 0..<count { UTF8.encode(scalar) { bytes.append($0) } }
    }
    cells += count
  }

  package static func += (left: inout Line, right: Line) {
    guard !right.bytes.isEmpty else { return }
    if right.bytes[0] != mark { left.switchStyle(to: .plain) }
    left.bytes += right.bytes
    left.endStyle = right.endStyle
    left.cells += right.cells
  }

  package static func + (left: consuming Line, right: Line) -> Line {
    left += right
    return left
  }

  package mutating func pad(to width: Int) { append(repeating: " ", width - cells) }

  package consuming func padded(to width: Int) -> Line {
    pad(to: width)
    return self
  }

  /// Cut to at most `width` cells, with an ellipsis if something is missing.
  package func truncated(to width: Int) -> Line {
    guard cells > width else { return self }
    var result = Line("")
    var isCut = width < 1
    forEachRun { run, style in
      guard !isCut else { return }
      let text = String(utf8: run)
      let kept = text.fitting(width - 1 - result.cells)
      isCut = kept.utf8.count < run.count
      result.append(isCut ? kept + "…" : kept, style)
    }
    return result
  }

  /// Adds the text to print, without spaces at its end.
  package func render(_ support: ColorSupport, into output: inout [UInt8]) {
    let start = output.count
    forEachRun { run, style in
      let escape = style.escape(for: support)
      if !escape.isEmpty { output += escape.utf8 }
      output += run
      if !escape.isEmpty { output += "\u{1B}[0m".utf8 }
    }
    while output.count > start, output.last == Self.space { output.removeLast() }
  }

  package func rendered(_ support: ColorSupport) -> String {
    var output: [UInt8] = []
    render(support, into: &output)
    return String(utf8: output)
  }

  private mutating func switchStyle(to style: Style) {
    guard style != endStyle else { return }
    withUnsafeBytes(of: (Self.mark, style)) { bytes += $0 }
    endStyle = style
  }

  private func forEachRun(_ body: (UnsafeRawBufferPointer, Style) -> Void) {
    bytes.withUnsafeBytes { bytes in
      var start = 0
      var style = Style.plain
      while start < bytes.count {
        let end = bytes.offset(of: Self.mark, from: start) ?? bytes.count
        if end > start { body(UnsafeRawBufferPointer(rebasing: bytes[start..<end]), style) }
        if end < bytes.count { style = bytes.loadUnaligned(fromByteOffset: end + 1, as: Style.self) }
        start = end + 1 + MemoryLayout<Style>.size
      }
    }
  }
}

extension [Line] {
  /// Text of any number of lines, wrapped to `width` if there is one. Continued lines keep their indent.
  package init(text: String, _ style: Style = .plain, width: Int?) {
    self = text.lines.flatMap { raw -> [Line] in
      let scalars = raw.unicodeScalars.dropLast(raw.unicodeScalars.last == "\r" ? 1 : 0)
      let line = scalars.map { $0 == "\t" ? "    " : String($0) }.joined().printable
      guard let width, line.cells > width else { return [Line(line, style)] }
      let indent = Swift.min(line.prefix { $0 == " " }.count, width / 2)
      return String(line.dropFirst(indent)).wrapped(to: width - indent).map {
        Line(repeating: " ", indent) + Line($0, style)
      }
    }
  }

  package func joined(by separator: Line) -> Line {
    dropFirst().reduce(into: first ?? "") { $0 += separator + $1 }
  }

  package func prefixed(by prefix: Line) -> [Line] { map { prefix + $0 } }
}

extension [Line] {
  /// A title above indented lines; nothing if there are none.
  package static func section(_ title: String, _ lines: [Line]) -> [Line] {
    lines.isEmpty ? [] : [Line(title + ":", .bold)] + lines.prefixed(by: "  ")
  }

  /// The first few, and a count of the rest.
  package func shortened(to limit: Int) -> [Line] {
    prefix(limit) + (count > limit ? [Line("and \(count - limit) more", .dim)] : [])
  }
}

extension [[Line]] {
  /// With an empty line between those that hold something.
  package var spaced: [Line] { [Line](filter { !$0.isEmpty }.joined(separator: [""])) }
}
