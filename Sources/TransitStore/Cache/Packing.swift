/// Values as bytes, for this very build of the program to read back.
struct Packer {
  var bytes: [UInt8] = []

  mutating func put(_ value: some BitwiseCopyable) { withUnsafeBytes(of: value) { bytes += $0 } }

  mutating func put(text: String) { text.withBytes { put(run: $0) } }

  mutating func put(run: UnsafeRawBufferPointer) {
    put(UInt32(run.count))
    bytes += run
  }
}

/// Reads what a `Packer` wrote. Past the end there is only nil.
struct Unpacker {
  private let bytes: UnsafeRawBufferPointer
  private(set) var offset = 0

  init(_ bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

  mutating func take<Value: BitwiseCopyable>(_ type: Value.Type = Value.self) -> Value? {
    take(count: MemoryLayout<Value>.size)?.loadUnaligned(as: type)
  }

  mutating func takeText() -> String? { takeRun().map { String(utf8: $0) } }

  mutating func takeRun() -> UnsafeRawBufferPointer? { take(UInt32.self).flatMap { take(count: Int($0)) } }

  private mutating func take(count: Int) -> UnsafeRawBufferPointer? {
    guard count <= bytes.count - offset else { return nil }
    offset += count
    return UnsafeRawBufferPointer(rebasing: bytes[(offset - count)..<offset])
  }
}

extension [UInt8] {
  /// The parts of a file that `checked` reads back.
  var withChecksum: [[UInt8]] {
    var header = Packer()
    header.put(checksum)
    return [header.bytes, self]
  }

  /// What follows the checksum; nil if that does not fit it.
  var checked: [UInt8]? {
    guard count >= 8, case let body = Array(dropFirst(8)) else { return nil }
    return withUnsafeBytes { $0.loadUnaligned(as: UInt64.self) } == body.checksum ? body : nil
  }

  var checksum: UInt64 { withUnsafeBytes(\.checksum) }
}

extension UnsafeRawBufferPointer {
  /// Catches a torn or damaged file.
  var checksum: UInt64 {
    func mix(_ sum: UInt64, _ word: UInt64) -> UInt64 {
      ((sum << 23 | sum >> 41) ^ word) &* 0x9E37_79B9_7F4A_7C15
    }
    var sum = UInt64(count)
    var offset = 0
    while offset + 8 <= count {
      sum = mix(sum, loadUnaligned(fromByteOffset: offset, as: UInt64.self))
      offset += 8
    }
    return self[offset...].reduce(sum) { mix($0, UInt64($1)) }
  }
}
