import Testing

@Suite(.bothPlacements) struct BlockerTests {
  @Test func aCycleThatArrivesByMergeIsReportedAndHangsNothing() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      cd a; for name in One Two Free; do transit add $name; done; transit sync; git -C ../b pull
      transit set 1 --blocked-by 2; transit sync; transit -C ../b set 2 --blocked-by 1
      """)
    let cycle = "T-1 waits for T-2 waits for T-1"
    #expect(try sandbox.attempt("transit -C b sync").errors.contains(cycle))
    #expect(
      try sandbox.attempt("transit -C b check").output.contains(
        "error: These tasks block each other, so none can start: " + cycle))
    #expect(try sandbox.json("transit -C b next --json", as: [TaskJSON].self).map(\.name) == ["Free"])
    try sandbox.run(
      "cd b; transit set 3 --blocked-by 1; transit board; transit set 2 --unset blocked-by=1; transit check")
  }

  /// Clone `b` has given T-1 to Design and referred to it, while the remote's T-1 is another task with a waiter of its own.
  private func withDisputedNumber() throws -> Sandbox {
    let sandbox = try Sandbox.withClones("a", "b", "c")
    try sandbox.run(
      """
      cd a; transit add Theirs; transit add Waits --blocked-by 1 -d 'After T-1.'; transit sync
      cd ../b; transit config remote none; transit add Design; transit add Build --blocked-by 1; transit set 2 -d 'See T-1, T-2, not T-10 or T-1.md.'
      transit config remote --unset
      """)
    return sandbox
  }

  private func references(of name: String, in sandbox: Sandbox) throws -> String {
    try sandbox.run(
      "grep -h -e '^blocked_by' -e ' T-[0-9]*[.,]' $(grep -l '^# \(name)' a/.transit/tasks/*) | grep -v '^>' | xargs"
    )
  }

  @Test(arguments: [
    "true", "git config pull.rebase true",
    "git pull --no-rebase || { transit check --fix; git commit --no-edit; }",
  ])
  func referencesFollowARenumberedTask(beforeSync: String) throws {
    let sandbox = try withDisputedNumber()
    try sandbox.run("cd b; \(beforeSync)")
    #expect(try sandbox.converge("b", "a").numbered == ["1 Theirs", "2 Waits", "3 Design", "4 Build"])
    #expect(try references(of: "Build", in: sandbox) == "blocked_by: [T-3] See T-3, T-4, not T-10 or T-1.md.")
    #expect(try references(of: "Waits", in: sandbox) == "blocked_by: [T-1] After T-1.")
  }

  @Test func aReferenceFollowsThoughItsFileWasMovedSince() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      cd a; transit add Theirs; transit sync
      cd ../b; transit config remote none; transit add Design
      echo '# Build' > .transit/tasks/build.md; git add .; git commit -m Build; transit commit; transit set 2 --blocked-by 1
      transit config remote --unset; git pull --no-rebase || { transit check --fix; git commit --no-edit; }
      git mv .transit/tasks/{build,later}.md; git commit -m Move
      """)
    let design = try #require(try sandbox.converge("b", "a").first { $0.name == "Design" }?.displayId)
    #expect(try references(of: "Build", in: sandbox) == "blocked_by: [T-\(design)]")
  }

  @Test func aReferenceThatArrivesAfterTheRenumberingFollowsToo() throws {
    let sandbox = try withDisputedNumber()
    try sandbox.run("git -C c pull ../b $BRANCH; transit -C b sync; transit -C c add Late --blocked-by 1")
    _ = try sandbox.converge("c", "a", "b")
    #expect(try references(of: "Late", in: sandbox) == "blocked_by: [T-3]")
  }

  @Test func aBlockerThatWasAddedWhileTwoTasksHadItsNumberGetsAWarning() throws {
    let sandbox = try withDisputedNumber()
    let sync = try sandbox.attempt(
      """
      cd b; transit add Unsure; transit set 3 --blocked-by 1 --no-commit; git stash
      git config transit.sync off; git pull --no-rebase || { transit check --fix; git commit --no-edit; }
      git stash pop; git commit -am TaskLink; git config --unset transit.sync; transit sync
      """)
    #expect(sync.errors.contains("The blocker T-1 of T-3 may mean"), "\(sync)")
  }

  @Test func aProvisionalBlockerStillBlocksOnceItHasANumber() throws {
    let sandbox = try Sandbox.withTracker()
    let free = try sandbox.lines(
      """
      { transit config sync off; transit add First; uuid=$(sed -n 's/^uuid: //p' .transit/tasks/*.md)
      transit add Second --blocked-by ${uuid:0:8}; transit config sync manual; grep "blocked_by.*$uuid" .transit/tasks/*.md; } >&2
      transit next | cut -c1-3; transit list --blocked-by 1 | cut -c1-3
      transit set 2 --unset blocked-by=1 >&2; transit next | wc -l
      """)
    #expect(free == ["T-1", "T-2", "2"])
  }
}
