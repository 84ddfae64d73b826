import TestSupport
import Testing

@Suite struct ReadmeTests {
  /// Its `console` blocks are one session, in which a line is a command or what that printed.
  @Test func theReadmesExamplesPrintWhatItShows() throws {
    let blocks = try Baseline.read("README.md").matches(of: /```console\n(.*?)```/.dotMatchesNewlines()).map(
      \.1)
    let lines = blocks.flatMap { $0.split(separator: "\n", omittingEmptySubsequences: false).dropLast() }
    let shown = lines.map { $0.hasPrefix("$ ") ? String($0) : "  " + $0 }.joined(separator: "\n")
    #expect(blocks.count >= 2)
    #expect(try Transcript(shown).replayed(in: Sandbox()) == shown)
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
