import TestSupport
import Testing
import TransitAPI
import TransitBase
import TransitJSON
import TransitModel

@Suite struct JSONTests {
  @Test(arguments: 0..<20) func anyTextSurvivesAndNoControlCharacterIsPrinted(seed: Int) throws {
    var random = Seeded(seed)
    let text = (0..<20).map { _ in random.awkwardText(multiline: true) }.joined()
    let bytes = JSON.string(text).encoded()
    #expect(try JSON(parsing: bytes).string?.isIdentical(to: text) == true)
    #expect(String(utf8: bytes).unicodeScalars.filter(\.isControl).isEmpty)
  }

  @Test(arguments: [65, 100_000]) func deepNestingNamesTheLimit(depth: Int) {
    let bytes = Array((String(repeating: "[", count: depth) + String(repeating: "]", count: depth)).utf8)
    #expect(
      #expect(throws: TransitError.self) { try JSON(parsing: bytes) }?.cause.contains("limit of 64") == true)
  }

  @Test(arguments: ["", "{", "{} {}", #"{"a":1,"a":2}"#, #""\ud800""#, "99999999999999999999", "NaN"])
  func malformedInputIsRefused(text: String) {
    #expect(#expect(throws: TransitError.self) { try JSON(parsing: Array(text.utf8)) }?.code == .invalidInput)
  }
}
