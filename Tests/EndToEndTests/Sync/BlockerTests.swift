import Testing

@Suite struct BlockerTests {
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
      try sandbox.attempt("transit -C b check").output.contains("error: These can never start: " + cycle))
    #expect(try sandbox.json("transit -C b next --json", as: [TaskJSON].self).map(\.name) == ["Free"])
    try sandbox.run(
      "cd b; transit set 3 --blocked-by 1; transit board; transit set 2 --unset blocked-by=1; transit check")
  }

  @Test func renumberingNamesTheBlockersThatMayNowBeWrong() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    let sync = try sandbox.attempt(
      """
      cd b; transit config remote none; transit add Mine; transit add Waits --blocked-by 1; transit config remote --unset
      transit -C ../a add Theirs; transit -C ../a sync; transit sync
      """)
    #expect(sync.errors.contains("The blocker T-1 of T-2 may mean T-3"))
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
