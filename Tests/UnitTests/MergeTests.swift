import TestSupport
import Testing
import TransitFormat
import TransitModel

@Suite struct MergeTests {
  /// Merges both ways round, and insists on one result.
  private func merge(_ one: String, _ other: String, base: String? = cleanFile) throws
    -> (
      file: TaskFile, losses: [MergeLoss]
    )
  {
    let sides = try [one, other].map { MergeSide(try read($0)) }
    let result = try TaskFile.merge(base: base.map(read), sides[0], sides[1])
    #expect(try TaskFile.merge(base: base.map(read), sides[1], sides[0]).file.bytes == result.file.bytes)
    return result
  }

  @Test func differentFieldsBothSurviveWithTheirLayout() throws {
    let one: KeyValuePairs = [
      "type: bug": "type: chore # was a bug", "login\n---": "login\n  a: one\nowner: me\n---",
    ]
    let other: KeyValuePairs = [
      "project: website": "# moved\nproject: api", "Login fails": "Sign-in fails",
      "id: T-42": "size: 3\nid: T-42",
    ]
    let (file, losses) = try merge(variant(one), variant(other))
    #expect(file.raw == variant(of: variant(one), other))
    #expect(losses.isEmpty)
  }

  @Test func metadataMergesByKey() throws {
    let task = try merge(variant(["git.branch: fix/login": "a: 1"]), variant(["login\n": "login\n  b: 2\n"]))
      .file.task
    #expect(task.metadata.entries.map { "\($0.key)=\($0.value)" }.sorted() == ["a=1", "b=2"])
  }

  @Test func aChangeBeatsARemoval() throws {
    let (file, losses) = try merge(
      variant(["metadata:\n  git.branch: fix/login\n": ""]), variant(["fix/login": "main"]))
    #expect(file.task.metadata["git.branch"] == "main")
    #expect(losses.map(\.field) == ["git.branch"])
  }

  @Test func theLaterStatusWinsWithItsDatesAndTheOtherIsNoted() throws {
    let early = try read(cleanFile).changing {
      $0.datedStatus = DatedStatus(entering: .abandoned, at: time("2026-12-04"))
    }
    let late = try read(cleanFile).changing {
      $0.datedStatus = DatedStatus(entering: .spec, at: time("2026-12-05"))
    }
    let task = try merge(early.raw, late.raw).file.task
    #expect(task.datedStatus == late.task.datedStatus)
    #expect(
      task.comments.last?.text == "Changed in two places at once.\n- status: kept 'spec', not 'abandoned'")
    #expect(try merge(variant(["status: done": "status: planning"]), late.raw).file.task.status == .planning)
  }

  @Test func otherwiseTheFileThatSortsLastWins() throws {
    let (file, losses) = try merge(variant(["Login": "A"]), variant(["Login": "B"]))
    #expect(file.task.name.hasPrefix("B"))
    #expect(losses.map(\.lost) == ["A fails after a password reset"])
  }

  @Test func commentsAreUnitedInTimeOrder() throws {
    func comment(_ hour: Int) -> String { "\n**Sam** · 2026-12-05T0\(hour):00:00Z\n> \(hour)\n" }
    let merged = try merge(cleanFile + comment(1) + comment(3), cleanFile + comment(2) + comment(3)).file
    #expect(merged.raw == cleanFile + comment(1) + comment(2) + comment(3))
  }

  @Test func descriptionsMergeByLineAndKeepBothWhereTheyOverlap() throws {
    func file(_ text: String) -> String { variant(["The description: any Markdown.": text]) }
    let base = file("a\nb\nc")
    #expect(try merge(file("A\nb\nc"), file("a\nB\nc\nd"), base: base).file.task.description == "A\nB\nc\nd")
    #expect(
      try merge(file("a\none\nc"), file("a\ntwo\nc"), base: base).file.task.description
        == "a\n\n**Edited in two places. One version:**\n\ntwo\n\n**The other version:**\n\none\n\n**End of the two versions.**\n\nc"
    )
  }

  @Test(arguments: [7, 20_000]) func longDescriptionsMergeByLine(distinctLines: Int) throws {
    func file(marking marked: Set<Int>) -> String {
      let lines = (0..<20_000).map { "Line \($0 % distinctLines)" + (marked.contains($0) ? " marked" : "") }
      return variant(["The description: any Markdown.": lines.joined(separator: "\n")])
    }
    let merged = try merge(file(marking: [0, 19_999]), file(marking: [10_000]), base: file(marking: []))
    #expect(merged.file.raw == file(marking: [0, 10_000, 19_999]))
  }

  @Test func withoutAnAncestorANumberAndNewLinesAreKept() throws {
    let (file, losses) = try merge(
      variant(["T-42": "T-•", "Markdown.": "Markdown.\nMore."]), cleanFile, base: nil)
    #expect(
      (file.task.number, file.task.description) == (TaskNumber(42), "The description: any Markdown.\nMore."))
    #expect(losses.isEmpty)
  }

  @Test(arguments: 0..<150) func anyTwoVersionsMergeSymmetricallyAndLoseNothingUnnoted(seed: Int) throws {
    var random = Seeded(seed)
    let base = try read(random.pick([cleanFile, LosslessEditTests.personal])).changing { random.change(&$0) }
    let sides = try (0..<2).map { _ in
      try base.changing { task in for _ in 0...random.number(0..<5) { random.change(&task) } }
    }
    let (file, losses) = try merge(sides[0].raw, sides[1].raw, base: base.raw)
    for side in sides.map(\.task) {
      #expect(Set(side.comments).isSubset(of: file.task.comments))
      #expect(
        [base.task.name, file.task.name].contains(side.name) || losses.contains { $0.lost == side.name })
      for case (let key, let value) in side.metadata.entries where value != base.task.metadata[key] {
        #expect(file.task.metadata[key] == value || losses.contains { $0.lost == value })
      }
      let newLines = Set(side.description.lines.map(\.trimmed)).subtracting(
        base.task.description.lines.map(\.trimmed) + [""])
      #expect(newLines.isSubset(of: file.task.description.lines.map(\.trimmed)))
    }
  }

  @Test(arguments: [">> Quoted twice", "> **Sam** · 2026-12-02T11:00:00Z"])
  func textWithoutABylineMovesIntoTheOtherSidesFile(text: String) throws {
    let base = try read(cleanFile).changing { $0.comments = [] }
    let noted = try read(base.raw + "\n## Comments\n\n" + text + "\n")
    let merged = try TaskFile.merge(
      base: base, MergeSide(noted), .prevailing(base.changing { $0.name = "Renamed" })
    ).file
    #expect(merged.task.comments == noted.task.comments && merged.task.name == "Renamed")
  }
}
