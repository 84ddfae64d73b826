import TestSupport
import Testing
import TransitFormat
import TransitModel

/// A line that only one side touched keeps its bytes.
@Suite struct MergeLayoutTests {
  private static let base = variant([
    "metadata:\n": "labels:\n  - ui\n  - api\nreview:\n  by: sam\n  round: 1\nmetadata:\n  ci.job: lint\n",
    "The description: any Markdown.": "First line.\nSecond line.",
  ])

  /// Each touches lines that no other does, and writes them as no command would.
  private static let handEdits: [(old: String, new: String)] = [
    ("type: bug", "Type:   'Chore'  # was a bug"),
    ("  - ui\n", "  - ui # the form is new\n"),
    ("  - api\n", "  # the token expires\n  - \"api\"\n"),
    ("labels:\n", "labels: # sorted\n  -   backend # first\n"),
    ("  by: sam", "  by: 'kim' # sam is away"),
    ("  round: 1", "  round:  2"),
    ("  ci.job: lint\n", "  ci.job: lint\n  git.pr: #12 # waits for review\n"),
    ("  git.branch: fix/login", "  git.branch:   'main'"),
    ("# Login fails after a password reset", "#   Sign-in fails"),
    ("First line.", "First  line.  "),
    ("Second line.", "Second line, cafe\u{301}."),
  ]

  private func merged(_ one: String, _ other: String, base: String) throws -> String {
    try TaskFile.merge(base: read(base), MergeSide(read(one)), MergeSide(read(other))).file.raw
  }

  @Test(arguments: 0..<60) func handEditsOfDifferentLinesAllKeepTheirBytes(seed: Int) throws {
    var random = Seeded(seed)
    var sides = [Self.base, Self.base]
    var expected = Self.base
    for edit in Self.handEdits where random.oneIn(2) {
      let side = random.number(0..<2)
      sides[side] = variant(of: sides[side], [edit.old: edit.new])
      expected = variant(of: expected, [edit.old: edit.new])
    }
    let text = try merged(sides[0], sides[1], base: Self.base)
    #expect(text.isIdentical(to: expected))
  }

  @Test(arguments: ["# a", "# z"]) func aListThatOneSideSpreadOverLinesTakesTheOthersItem(first: String)
    throws
  {
    let base = variant(["type: bug\n": "type: bug\nlabels: [ui, api]\n"])
    let spread = variant(
      of: base, [" [ui, api]": "\n  - ui # new form\n  - api # old token", "id:": "# m\nid:"])
    let longer = variant(of: base, ["api]": "api, urgent]", "id:": first + "\nid:"])
    #expect(
      try merged(spread, longer, base: base).contains("  - ui # new form\n  - api # old token\n  - urgent\n"))
  }

  @Test func aCommentWhoseLineIsRewrittenMovesAboveItsKey() throws {
    let base = variant(["type: bug\n": "type: bug\nlabels: [ui]\n"])
    let explained = variant(of: base, ["[ui]": "[\n  ui, # new form\n  api\n  ]"])
    let text = try merged(explained, variant(of: base, ["[ui]": "[ui, urgent]"]), base: base)
    #expect(text.contains("# new form\nlabels:"))
    #expect(try read(text).task.plan[.labels].map(\.description).sorted() == ["api", "ui", "urgent"])
  }

  @Test(arguments: ["Aa", "Zz"]) func aCommentTypedByHandKeepsItsSpelling(author: String) throws {
    let typed = "**Mo** - 2026-12-05 09:00\nNot quoted"
    let other = "**\(author)** · 2026-12-05T08:00:00Z\n> Quoted"
    let text = try merged(cleanFile + "\n\(typed)\n", cleanFile + "\n\(other)\n", base: cleanFile)
    #expect(text == cleanFile + "\n\(other)\n\n\(typed)\n")
  }

  @Test(arguments: [false, true]) func aViewKeepsTheCommentsAndUnknownKeysOfBothSides(isSwapped: Bool) throws
  {
    let base = "---\nquery: is:ready\nsort: due\n---\n"
    let sides = [
      "---\n# For triage\nquery: type:bug\nsort: due\n---\n",
      "---\nquery: is:ready\nsort: name\nowner: sam\n---\n",
    ].map { Array($0.utf8) }
    let merge = FileMerge(
      base: Array(base.utf8), ours: sides[isSwapped ? 1 : 0], theirs: sides[isSwapped ? 0 : 1], zone: .utc)
    guard case .merged(let bytes, let losses) = try merge.outcome(as: .view, consulting: nil) else {
      Issue.record("The views were not merged.")
      return
    }
    let text = String(decoding: bytes, as: UTF8.self)
    #expect(text == "---\n# For triage\nquery: type:bug\nsort: name\nowner: sam\n---\n")
    #expect(losses.isEmpty)
  }
}
