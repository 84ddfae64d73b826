import TestSupport
import Testing
import TransitMarkdown
import TransitTerminal

@Suite struct MarkdownTests {
  @Test func structureShowsWithoutColour() {
    let text = "# Title\n\n3. one two three four\n   - inner\n\n```\nlet a = *b*\n```\n\n<b>raw</b> \\*x\\*"
    let expected = [
      "Title", "─────", "", "3. one two three", "   four", "   • inner", "", "  let a = *b*", "",
      "<b>raw</b> *x*",
    ]
    #expect([Line](markdown: text, width: 16).map { $0.rendered(.none) } == expected)
  }

  @Test func anEntityCannotSmuggleAControlCharacter() {
    #expect([Line](markdown: "&#27;[2J", width: 20).map { $0.rendered(.trueColor) } == ["␛[2J"])
  }

  @Test func textTooDeepToSetIsShownAsWritten() {
    let text = String(repeating: ">", count: 5000) + " end"
    #expect([Line](markdown: text, width: 6000).map { $0.rendered(.none) } == [text])
  }

  @Test(arguments: 0..<20) func anyTextFitsItsWidth(seed: Int) {
    var random = Seeded(seed)
    let text = (0..<30).map { _ in random.awkwardText(multiline: true) }.joined()
    #expect([Line](markdown: text, width: 40).allSatisfy { $0.cells <= 40 })
  }
}
