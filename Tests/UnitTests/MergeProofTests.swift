import Testing
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

@testable import TransitSync

/// The proof is shown wrong results, as a faulty merge would give them.
@Suite struct MergeProofTests {
  private typealias Files = [String: String]

  private static let one = cleanFile
  private static let other = variant(["3f2a9c1e": "00000000"])
  private static let commented = cleanFile + "\n**Kim** · 2026-12-05T09:00:00Z\n> New\n"
  private static let renamed = variant(["Login": "Sign-in"])
  private static let uncommented = variant([
    "\n## Comments\n\n**Sam** · 2026-12-02T11:00:00Z\n> Every line of a comment is quoted.\n": ""
  ])

  private func loss(base: Files, ours: Files, theirs: Files, result: Files) throws -> String? {
    func listing(_ files: Files) -> Listing {
      Dictionary(uniqueKeysWithValues: files.map { (ExactPath("tasks/" + $0), TreeEntry(ObjectID($1))) })
    }
    let proof = MergeProof(
      sides: Sides(base: base, ours: ours, theirs: theirs).map(listing), result: listing(result),
      blobs: TaskBlobs(zone: .utc) { $0.map { Array($0.blob.description.utf8) } }, inferredBases: [])
    return try proof.firstOmission().map { "\($0.what) \($0.path.text)" }
  }

  @Test func aTaskThatAnotherReplacedIsMissed() throws {
    let ours = ["1.md": Self.one]
    let theirs = ["1.md": Self.other]
    #expect(try loss(base: [:], ours: ours, theirs: theirs, result: theirs) == "the task in tasks/1.md")
    #expect(
      try loss(base: [:], ours: ours, theirs: theirs, result: ["1.md": Self.other, "2.md": Self.one]) == nil)
  }

  @Test func aFileIsMissedUnlessASideDeletedIt() throws {
    let files = ["a.png": "picture"]
    #expect(try loss(base: files, ours: files, theirs: files, result: [:]) == "the file tasks/a.png")
    #expect(try loss(base: [:], ours: [:], theirs: files, result: [:]) == "the file tasks/a.png")
    #expect(
      try loss(base: files, ours: ["a.png": "new"], theirs: files, result: files) == "the file tasks/a.png")
    #expect(try loss(base: files, ours: files, theirs: [:], result: [:]) == nil)
  }

  @Test func aCommentIsMissedUnlessASideDeletedIt() throws {
    let base = ["1.md": Self.one]
    let renamed = ["1.md": Self.renamed]
    #expect(
      try loss(base: base, ours: ["1.md": Self.commented], theirs: renamed, result: renamed)
        == "a comment in tasks/1.md")
    let result = ["1.md": variant(of: Self.uncommented, ["Login": "Sign-in"])]
    #expect(try loss(base: base, ours: ["1.md": Self.uncommented], theirs: renamed, result: result) == nil)
  }

  @Test func aCommentThatADamagedSideDeletedIsNotMissed() throws {
    func damaged(_ text: String) -> Files { ["1.md": variant(of: text, ["status: done": "status: bogus"])] }
    let mended = ["1.md": Self.one]
    #expect(
      try loss(
        base: damaged(Self.one), ours: mended, theirs: damaged(Self.uncommented),
        result: ["1.md": Self.uncommented]) == nil)
  }

  @Test func twoCopiesThatWereMadeOneAreMissed() throws {
    let base = ["1.md": Self.one]
    let ours = ["1.md": Self.one, "a.md": Self.commented]
    let theirs = ["1.md": Self.one, "b.md": Self.renamed]
    let fused = ["1.md": Self.one, "b.md": variant(of: Self.commented, ["Login": "Sign-in"])]
    #expect(try loss(base: base, ours: ours, theirs: theirs, result: fused) == "the task in tasks/a.md")
  }

  @Test func aTaskIsMissedWhenEachSideDeletedAnotherOfItsFiles() throws {
    let base = ["a.md": Self.one, "b.md": Self.renamed]
    #expect(
      try loss(base: base, ours: ["a.md": Self.one], theirs: ["b.md": Self.renamed], result: [:])
        == "the task in tasks/a.md")
  }
}
