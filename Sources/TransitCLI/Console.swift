import TransitBase
import TransitJSON
import TransitSystem
import TransitTerminal

/// The three standard streams: results go to one, warnings and questions to another.
struct Console {
  var wantsJSON: Bool
  let meter = ProgressMeter()

  /// The terminal's width, or nil in a pipe.
  var width: Int? {
    StandardStream.output.isTerminal
      ? StandardStream.output.terminalSize?.columns ?? requestedWidth ?? 80 : nil
  }

  var height: Int? { StandardStream.output.terminalSize?.rows }

  var requestedWidth: Int? {
    ThisProcess.variable("COLUMNS").flatMap { Int($0) }.map { min(max($0, 1), 1000) }
  }

  /// Whether a person is there to answer a question.
  var isInteractive: Bool { !wantsJSON && StandardStream.input.isTerminal && StandardStream.error.isTerminal }

  var canFillScreen: Bool { isInteractive && width != nil && ThisProcess.variable("TERM") != "dumb" }

  func print(_ output: Output) throws {
    meter.erase()
    if let document = output.document {
      // A terminal would obey the control characters that a file must keep.
      return try StandardStream.output.isTerminal
        ? write([Line](text: String(utf8: document).trimmed, width: nil), to: .output)
        : StandardStream.output.write(document)
    }
    guard !wantsJSON else {
      return try StandardStream.output.write(
        output.json().encoded(indented: StandardStream.output.isTerminal) + [0x0A])
    }
    let lines = try output.lines()
    if output.isPaged, canFillScreen, lines.count >= height ?? .max, try Pager.show(lines) { return }
    try write(lines, to: .output)
  }

  func report(_ refusal: TransitError) {
    do {
      guard wantsJSON else { return tell(Self.lines(for: refusal)) }
      try print(Output(json: JSON(refusal), lines: []))
    } catch {
      tell(Self.lines(for: refusal))
    }
  }

  func warn(_ message: Message) {
    tell([Line("warning:", Style(.yellow, isBold: true)) + " \(message.shellText)"])
  }

  /// Says something that is not the result. If standard error cannot take it, there is nowhere left to complain.
  func tell(_ lines: [Line]) {
    meter.erase()
    _ = Result { try write(lines, to: .error) }
  }

  /// Says what a person at a terminal may want to do next.
  func advise(_ advice: String) { if width != nil, !wantsJSON { tell([Line(advice, .dim)]) } }

  /// The line that the user types, or nil at the end of input.
  func ask(_ question: String) throws -> String? {
    meter.erase()
    try StandardStream.error.write(
      Array((Line(question, .bold).rendered(ColorSupport(of: .error)) + " ").utf8))
    return readLine()?.trimmed
  }

  func confirm(_ question: String, default fallback: Bool) throws -> Bool {
    guard let answer = try ask(question + (fallback ? " [Y/n]" : " [y/N]")) else { return false }
    return answer.isEmpty ? fallback : answer.folded.hasPrefix("y")
  }

  func readInput() throws -> [UInt8] {
    do {
      return try StandardStream.input.readToEnd(limit: Limits.requestBytes)
    } catch let error as SystemError where error.kind == .tooLarge {
      throw TransitError.requestTooLarge
    }
  }

  /// An argument's text, where `-` stands for standard input.
  func text(_ argument: String) throws -> String {
    guard argument == "-" else { return argument }
    guard let text = String(validating: try readInput(), as: UTF8.self) else {
      throw TransitError(
        .invalidInput, "Standard input is not UTF-8.", remedy: "Convert it first, with iconv for example.")
    }
    return String(text.unicodeScalars.drop { $0 == "\u{FEFF}" })
  }

  /// A description that replaces another. An empty pipe is more likely a command that failed than a wish to clear it.
  func replacementText(_ argument: String) throws -> String {
    let text = try text(argument)
    guard argument == "-", text.isBlank else { return text }
    throw TransitError(
      .invalidInput, "Standard input is empty, so nothing was changed.",
      remedy: "Check the command that pipes into transit. To clear a description, give -d ''.")
  }

  private func write(_ lines: [Line], to stream: StandardStream) throws {
    let support = ColorSupport(of: stream)
    var pending: [UInt8] = []
    for line in lines {
      line.render(support, into: &pending)
      pending.append(0x0A)
      guard pending.count > 60_000 else { continue }
      try stream.write(pending)
      pending.removeAll(keepingCapacity: true)
    }
    try stream.write(pending)
  }

  private static func lines(for refusal: TransitError) -> [Line] {
    [Line("error:", Style(.red, isBold: true)) + " \(refusal.cause)"] + (refusal.excerpt.map(pointing) ?? [])
      + [Line("hint:", Style(.cyan, isBold: true)) + " \(refusal.remedy.shellText)"]
  }

  /// Short enough not to wrap, which would misplace the caret.
  private static func pointing(at excerpt: TransitError.Excerpt) -> [Line] {
    let before = Line(excerpt.before.count > 40 ? "  …" + excerpt.before.suffix(39) : "  " + excerpt.before)
    return [
      (before + Line(excerpt.rest)).truncated(to: max(79, before.cells + 10)),
      Line(repeating: " ", before.cells) + Line("^", Style(.red, isBold: true)),
    ]
  }
}
