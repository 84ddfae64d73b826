/// Reads a short text from left to right without allocating: each task has three times to parse.
struct Cursor {
  private let bytes: UnsafeRawBufferPointer
  private var offset = 0

  init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  var isAtEnd: Bool { offset == bytes.count }

  /// Steps over a sign if it comes next. Letters match in either case.
  mutating func skip(_ sign: Unicode.Scalar) -> Bool {
    guard !isAtEnd, bytes[offset].lowercased == UInt8(ascii: sign) else { return false }
    offset += 1
    return true
  }

  mutating func skipSpaces() { while skip(" ") {} }

  /// Takes as many digits as there are, up to the most allowed, and gives their value if it is below `limit`.
  mutating func number(digits: ClosedRange<Int>, below limit: Int = .max) -> Int? {
    var value = 0
    var count = 0
    while count < digits.upperBound, !isAtEnd, bytes[offset].isDigit {
      value = value * 10 + Int(bytes[offset] - 0x30)
      offset = offset + 1
      count = count + 1
    }
    return count >= digits.lowerBound && value < limit ? value : nil
  }
}
