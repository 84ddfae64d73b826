import Testing
import TransitBase
import TransitFormat

@Suite struct CharsetTests {
  @Test func windows1252HasItsOwnPunctuation() {
    let converted = Charset.windows1252.convert([0x93, 0x80, 0x35, 0x94, 0xE9], to: .utf8)
    #expect(String(utf8: converted.bytes) == "“€5”é")
    #expect(converted.isComplete)
  }

  @Test func aCharacterBeyondTheBasicPlaneTakesAPairInUTF16() {
    #expect(
      Charset.utf8.convert(Array("a🚆".utf8), to: .utf16BigEndian).bytes == [0, 0x61, 0xD8, 0x3D, 0xDE, 0x86])
  }

  /// After one good line: a Latin-1 letter, a value beyond Unicode, half of a pair, and an odd byte.
  @Test(
    arguments: [
      [0x61, 0x0A, 0xE9, 0x0A], [0x61, 0x0A, 0xF4, 0x90, 0x80, 0x80],
      [0xFF, 0xFE, 0x0A, 0x00, 0x3D, 0xD8, 0x0A, 0x00], [0xFE, 0xFF, 0x00, 0x0A, 0x00],
    ] as [[UInt8]])
  func invalidTextIsRefusedAtItsLine(file: [UInt8]) {
    let problem = #expect(throws: Problem.self) { try ForeignText.utf8(of: file) }
    #expect(problem?.line == 2)
  }

  @Test(arguments: [("caf%C3%a9%20x", "café x"), ("100%+5", "100%+5"), ("%-0", "%-0"), ("5%", "5%")])
  func onlyAPercentSignWithTwoHexDigitsIsDecoded(encoded: String, plain: String) {
    #expect(encoded.percentDecoded == plain)
  }
}
