import Testing
import TransitBase
import TransitGit
import TransitStore

@Suite struct CommitIndexTests {
  private static let path = ".transit/tasks/T-1.md"

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.add("One")
  }

  @Test func itAgreesWithGitAfterNewCommitsASwitchAndAMerge() throws {
    try commit(40, to: "main", at: 2_000_000_000)
    try expectAgreement()
    try commit(3, to: "main", at: 2_000_002_000)
    try expectAgreement()
    try scratch.git("branch", "side", "main~3")
    try commit(2, to: "side", at: 2_000_001_000)
    try scratch.git("checkout", "--quiet", "--force", "side")
    try expectAgreement()
    try scratch.git("checkout", "--quiet", "main")
    try expectAgreement()
    try scratch.git("merge", "--strategy=ours", "--no-edit", "side")
    try expectAgreement()
  }

  @Test func aLongHistoryIsNotWaitedForUnlessThatIsAskedFor() throws {
    try commit(2001, to: "main", at: 2_000_000_000)
    #expect(try indexed() == nil)
    try scratch.service.indexHistory().result.get()
    try expectAgreement()
  }

  @Test func aGraftedHistoryIsNotIndexed() throws {
    try expectAgreement()
    try scratch.git("replace", "--graft", "HEAD")
    #expect(try indexed() == nil)
  }

  private func indexed() throws -> [String]? {
    var index = try CommitIndex(of: scratch.workspace())
    return try index?.commits(touching: [Self.path], since: 0)?.map(\.description)
  }

  private func expectAgreement(sourceLocation: SourceLocation = #_sourceLocation) throws {
    let expected = try scratch.git(
      "rev-list", "--date-order", "--full-history", "--no-merges", "HEAD", "--", Self.path)
    #expect(try indexed() == expected.lines, sourceLocation: sourceLocation)
  }

  /// Every other one changes the task's file.
  private func commit(_ count: Int, to branch: String, at time: Int) throws {
    let script = (0..<count).map { index in
      let text = "\(time + index)"
      return "commit refs/heads/\(branch)\ncommitter A <a@example.com> \(text) +0000\ndata 0\n"
        + (index == 0 ? "from refs/heads/\(branch)^0\n" : "")
        + "M 100644 inline \(index.isMultiple(of: 2) ? Self.path : "code")\ndata \(text.count)\n\(text)\n"
    }
    try Git(in: scratch.root, programs: scratch.service.environment.programs).run(
      ["fast-import", "--quiet"], input: Array(script.joined().utf8))
    try scratch.git("reset", "--quiet", "--hard")
  }
}
