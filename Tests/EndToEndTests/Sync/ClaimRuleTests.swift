import Testing

@Suite(.bothPlacements) struct ClaimRuleTests {
  /// Plays steps an hour apart, in three clones `a`, `b` and `c` and a worktree `w` of `a`, on a task that is ready.
  private func play(_ steps: [String]) throws -> Sandbox.Result {
    let sandbox = try Sandbox.withClones("a", "b", "c")
    let timed = steps.enumerated().map { "at 2026-12-02T\(10 + $0):00; (cd \($1))" }
    try sandbox.run(
      """
      at 2026-12-01T09:00; transit -C a add One; transit -C a move 1 ready-for-implementation
      for name in a b c; do transit -C $name sync; done; git -C "$(git -C a rev-parse --path-format=absolute --git-common-dir)/.." worktree add "$PWD/w"
      \(timed.dropLast().joined(separator: "\n"))
      """)
    return try sandbox.attempt(timed[timed.count - 1])
  }

  private static let handedOff = ["a; transit claim 1 --as one", "a; transit move 1 ready-for-review"]

  @Test(arguments: [
    handedOff + [
      "a; transit claim 1 --as reviewer; transit release 1 --as reviewer", "b; transit next --claim --as two",
    ],
    handedOff + ["a; transit claim 1 --as one"],
    ["c; transit done 1; git push", "b; transit next --claim --as two"],
    ["c; transit abandon 1; git push", "w; transit claim 1 --as two"],
    [
      "w; transit claim 1 --as one --for 1m; cd $(transit path); sed -i s/in-progress/ready-for-review/ tasks/*; git commit -am Done",
      "a; transit next --claim --as two",
    ],
    [
      "a; transit move 1 spec", "w; transit claim 1 --as one --for 1d",
      "a; transit move 1 ready-for-implementation", "a; transit next --claim --as two",
    ],
    [
      "a; transit move 1 spec; transit move 1 ready-for-review", "b; transit claim 1 --as one --for 1d",
      "a; transit claim 1 --as two",
    ],
  ])
  func workThatIsTakenOrFinishedIsNotHandedOut(steps: [String]) throws {
    let last = try play(steps)
    #expect(
      last.status == 1
        && last.errors.contains(
          /claimed by|that change yet|is free and unblocked|off for review|is abandoned/),
      "\(last)")
  }

  @Test(arguments: [
    [
      "a; transit claim 1 --as one --for 30m; transit claim 1 --as one --for 30m",
      "b; transit next --claim --as two",
    ],
    [
      "a; transit claim 1 --as one --for 1d", "a; transit move 1 ready-for-implementation",
      "a; transit next --claim --as two",
    ],
    handedOff + [
      "a; transit undo; transit claim 1 --as one; transit release 1 --as one",
      "a; transit next --claim --as two",
    ],
  ])
  func workThatWasGivenUpIsOfferedAgain(steps: [String]) throws {
    #expect(try play(steps).output.contains("claimed by two"))
  }

  @Test(.inTreeOnly) func aHandoffOnAnotherBranchCanBeDropped() throws {
    let last = try play(
      Self.handedOff + ["w; transit release 1 --force", "w; transit next --claim --as two"])
    #expect(last.output.contains("claimed by two"))
  }

  @Test(
    .inTreeOnly,
    arguments: [
      [
        "a; at 2036-01-01T09:00; transit claim 1 --as one; transit move 1 ready-for-review; transit sync",
        "b; transit sync; transit move 1 ready-for-implementation",
      ],
      ["a; at 2026-12-09T09:00; transit claim 1 --as one", "b; transit sync", "b"],
      ["c; at 2036-01-01T09:00; transit done 1; git push", "b; transit start 1"],
    ])
  func aFastClockBlocksNoClaim(steps: [String]) throws {
    #expect(try play(steps + ["b; transit claim 1 --as two"]).output.contains("claimed by two"))
  }

  @Test func movingAClaimedTaskBackSaysThatTheClaimStands() throws {
    #expect(
      try play(["a; transit claim 1 --as one --for 1d; transit move 1 spec"]).errors.contains(
        "transit release T-1 --as one"))
  }

  @Test(.inTreeOnly) func aReviewOnAnotherBranchIsListedAndOverrulingItWarns() throws {
    let last = try play(Self.handedOff + ["w; transit list -s ready-for-review; transit start 1"])
    #expect(
      last.output.contains("⚑ ready-for-review by one on main")
        && last.errors.contains("the later status will win"))
  }

  @Test func aHolderRenewsLocallyUnderItsNameInAnyCase() throws {
    let last = try play([
      "a; transit claim 1 --as One --for 3h", "a; transit claim 1 --as one --for 1d --local",
      "a; transit claim 1 --as two --local",
    ])
    #expect(last.errors.contains("until 2026-12-03T11:00"), "\(last)")
  }
}
