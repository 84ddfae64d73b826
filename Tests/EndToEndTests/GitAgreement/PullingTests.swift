import Testing

/// A sync takes in the remote's commits as `git pull` would, or says why not.
@Suite struct PullingTests {
  /// Both clones have changed one task, `a` has pushed, and `b` has some setting.
  private func diverged(with setting: String) throws -> Sandbox {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      cd a; touch code other; git add .; git commit -m Code; transit add One; git push; git -C ../b pull
      transit set 1 -t bug; git push
      cd ../b; git config \(setting); GIT_AUTHOR_NAME=Kim transit start 1; transit add Two
      """)
    return sandbox
  }

  @Test(arguments: [
    "pull.rebase true", "branch.main.rebase merges", "pull.ff only", "merge.ff only",
    "branch.main.mergeOptions --ff-only",
  ])
  func trackerCommitsAreReplayedWhereHistoryIsToBeLinear(setting: String) throws {
    let sandbox = try diverged(with: setting)
    try sandbox.run("cd b; echo 1 | tee code other; git add code; transit sync")
    #expect(
      try sandbox.lines("git -C hub.git log -3 --format='%an %s' main")
        == [
          "Tester T-2: new feature: Two", "Kim T-1: idea → in-progress (One)",
          "Tester T-1: type feature → bug (One)",
        ])
    #expect(try sandbox.lines("git -C b status --porcelain") == ["M  code", " M other"])
  }

  @Test func aReplayedChangeCanStillBeUndone() throws {
    let sandbox = try diverged(with: "pull.rebase true")
    try sandbox.run(
      "cd b; transit sync; transit undo; transit -C ../a comment 1 Hi; transit -C ../a sync; transit sync; transit undo"
    )
    #expect(try sandbox.tasks(in: "b").map(\.status) == ["idea", "abandoned"])
  }

  @Test(arguments: [
    ("echo 1 > code; git commit -am Code", "change files outside the tracker"),
    ("git push --force; git -C ../a push --force origin main", "removed from it by a forced push"),
    ("git push origin HEAD:review", "have been pushed elsewhere"),
    (
      "git switch -c side HEAD~; transit add Three; git switch main; git merge --no-edit side",
      "include a merge"
    ),
  ])
  func codeAndWhatIsPushedAreNeverRewritten(step: String, reason: String) throws {
    let sandbox = try diverged(with: "pull.rebase true")
    let before = try sandbox.run("cd b; { \(step); } >&2; git rev-parse HEAD")
    #expect(try sandbox.attempt("transit -C b sync").errors.contains(reason))
    #expect(try sandbox.run("git -C b rev-parse HEAD") == before)
  }

  @Test(arguments: [
    "branch.main.mergeOptions --squash", "branch.main.mergeOptions '--no-commit --no-ff'", "pull.ff false",
  ])
  func optionsForRealMergesLeaveNothingHalfDone(setting: String) throws {
    let sandbox = try diverged(with: setting)
    try sandbox.run("git -C a config \(setting)")
    #expect(
      try sandbox.converge("b", "a").map { "\($0.type) \($0.status)" } == ["bug in-progress", "feature idea"])
  }

  @Test func anUnsignedUpstreamIsRefusedWhereGitWouldRefuseIt() throws {
    #expect(
      try diverged(with: "merge.verifySignatures true").attempt("transit -C b sync").errors.contains(
        "has no valid signature"))
  }

  @Test func aStrategyForCodeIsLeftToGit() throws {
    let sandbox = try diverged(with: "branch.main.mergeOptions '-X theirs'")
    try sandbox.run(
      "echo 1 | tee a/code b/other; git -C a commit -am A; git -C a push; git -C b commit -am B")
    #expect(try sandbox.attempt("transit -C b sync").errors.contains("says how git is to merge"))
  }
}
