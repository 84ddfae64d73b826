package enum InputEvent: Equatable, Sendable {
  package enum Mouse: Sendable { case press, drag, release, wheelUp, wheelDown }

  case character(Character)
  /// Ctrl with a lower-case letter.
  case control(Character)
  case enter, escape, tab, backTab, backspace, delete
  case up, down, left, right, shiftLeft, shiftRight, home, end, pageUp, pageDown
  /// Text, never keys.
  case paste(String)
  /// The place counts from 0.
  case mouse(Mouse, column: Int, row: Int)
}

/// Turns what a terminal sends into events. A sequence may arrive in pieces.
package struct InputDecoder {
  private static let escape: UInt8 = 0x1B
  private static let pasteStart = Array("\u{1B}[200~".utf8)
  private static let pasteEnd = Array("\u{1B}[201~".utf8)
  private static let keys: [String: InputEvent] = [
    "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab, "1~": .home,
    "4~": .end, "3~": .delete,
    "5~": .pageUp, "6~": .pageDown, "1;2C": .shiftRight, "1;2D": .shiftLeft,
  ]

  private var pending: ArraySlice<UInt8> = []

  package init() {}

  /// Whether what has arrived is either the Escape key or the start of a sequence. Only a pause tells which.
  private var isUndecided: Bool { pending == [Self.escape] }

  /// The milliseconds of silence after which to call `pause`; nil if nothing waits for one.
  package var patience: Int? { isUndecided ? 25 : nil }

  package mutating func pause() -> [InputEvent] {
    guard isUndecided else { return [] }
    pending = []
    return [.escape]
  }

  package mutating func decode(_ bytes: [UInt8]) -> [InputEvent] {
    // Alt with a key comes as Escape and the key in one piece. Apart, they are two keys.
    var events = bytes.first.map(Self.continuesSequence) == false ? pause() : []
    pending += bytes
    while let (event, length) = next() {
      if let event { events.append(event) }
      pending = pending.dropFirst(length)
    }
    return events
  }

  /// Nil until the next event is whole. A sequence that means nothing to us is skipped.
  private func next() -> (event: InputEvent?, length: Int)? {
    guard let first = pending.first else { return nil }
    switch first {
    case Self.escape: return sequence()
    case 0x0D: return (.enter, 1)
    case 0x09: return (.tab, 1)
    case 0x7F, 0x08: return (.backspace, 1)
    case 0..<0x20: return (.control(Character(Unicode.Scalar(first | 0x60))), 1)
    default:
      let length = min(4, max(1, (~first).leadingZeroBitCount))
      guard pending.count >= length else { return nil }
      return String(validating: pending.prefix(length), as: UTF8.self)?.first.map { (.character($0), length) }
        ?? (nil, 1)
    }
  }

  private func sequence() -> (event: InputEvent?, length: Int)? {
    if pending.starts(with: Self.pasteStart) {
      guard pending.withUnsafeBytes({ $0.holds(Self.pasteEnd) }),
        let end = pending.firstRange(of: Self.pasteEnd)
      else { return nil }
      let text = String(utf8: pending[..<end.lowerBound].dropFirst(Self.pasteStart.count))
      return (.paste(String(text.map { $0.isNewline ? "\n" : $0 })), end.upperBound - pending.startIndex)
    }
    guard let second = pending.dropFirst().first else { return nil }
    guard Self.continuesSequence(second) else { return second == Self.escape ? (.escape, 1) : (nil, 2) }
    guard let last = pending.dropFirst(2).firstIndex(where: { $0 >= 0x40 }) else { return nil }
    let body = String(utf8: pending[...last].dropFirst(2))
    return (Self.keys[body] ?? Self.mouse(body), last + 1 - pending.startIndex)
  }

  private static func continuesSequence(_ byte: UInt8) -> Bool { "[O".utf8.contains(byte) }

  /// Reads `<button;column;rowM`, with a small `m` for a release.
  private static func mouse(_ body: String) -> InputEvent? {
    let numbers = body.dropFirst().dropLast().split(separator: ";").compactMap { UInt16($0).map(Int.init) }
    let kinds: [Int: InputEvent.Mouse] = [
      0: body.hasSuffix("m") ? .release : .press, 32: .drag, 64: .wheelUp, 65: .wheelDown,
    ]
    guard body.hasPrefix("<"), numbers.count == 3, let kind = kinds[numbers[0]] else { return nil }
    return .mouse(kind, column: numbers[1] - 1, row: numbers[2] - 1)
  }
}
