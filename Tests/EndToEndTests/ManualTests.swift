import TestSupport
import Testing
import TransitBase

@Suite struct ManualTests {
  @Test(arguments: ["README.md", "docs/guide-solo.md", "docs/guide-team.md", "docs/guide-agents.md"])
  func theCommandsPrintWhatThePageShows(path: String) throws {
    let text = try Baseline.read(path)
    let page = ManualPage(text)
    try #require(page.commandCount > 5)
    let replayed = try page.replayed(in: Sandbox())
    if ManualPage.masked(replayed) != ManualPage.masked(text) { try Baseline.check(replayed, against: path) }
  }

  @Test func troubleshootingQuotesRealMessages() throws {
    let source = try Sandbox().run(#"find "$SOURCE/Sources" -name '*.swift' -exec cat {} +"#)
    let headings = try Baseline.read("docs/troubleshooting.md").lines.filter { $0.hasPrefix("### ") }
    let pieces = headings.flatMap { $0.dropFirst(4).split(separator: "…") }.map { String($0).trimmed }
    #expect(headings.count > 15)
    #expect(pieces.filter { piece in !source.withBytes { $0.holds(Array(piece.utf8)) } } == [])
  }

  @Test func everyLinkInTheManualLeadsSomewhere() throws {
    let readme = try Baseline.read("README.md")
    let pages = try Sandbox().lines(#"cd "$SOURCE"; ls docs/*.md"#)
    #expect(pages.filter { !readme.contains("(\($0))") } == [])
    for page in ["README.md"] + pages {
      for link in try Baseline.read(page).matches(of: /\]\(([\w.\/-]*\.md)?(?:#([\w-]+))?\)/) {
        let target = try Baseline.read(link.1.map { (page == "README.md" ? "" : "docs/") + $0 } ?? page)
        let anchors = target.matches(of: /\n#+ (.*)/).map {
          $0.1.lowercased().replacing(" ", with: "-").replacing(/[^\w-]/, with: "")
        }
        #expect(link.2.map { anchors.contains(String($0)) } ?? true, "\(page): \(link.0)")
      }
    }
  }
}
