import Testing

@Suite(.bothPlacements) struct HistoryTests {
  private struct History: Decodable {
    struct Change: Decodable {
      let authorName: String
      let displayId: Int?
      let field: String
      let from: String?
      let to: String?
    }

    struct Commit: Decodable { let subject: String }

    let changes: [Change]
    let historyIsCut: Bool
    let secondsInStatus: [String: Int]?
    let abandonedFrom: String?
    let commits: [Commit]?

    /// Oldest first.
    var steps: [String] { changes.reversed().map { "\($0.field) \($0.from ?? "-") > \($0.to ?? "-")" } }
  }

  private func history(of task: String, in sandbox: Sandbox, after script: String) throws -> History {
    try sandbox.json("{\n\(script)\n} >&2\ntransit show \(task) --history --json")
  }

  @Test(arguments: ["transit sync", "git pull --no-rebase --no-edit", "git pull --rebase"])
  func eachSidesChangeShowsOnceHoweverTheyWereJoined(joining: String) throws {
    let sandbox = try Sandbox.withClones("a", "b")
    let history = try history(
      of: "1", in: sandbox,
      after: """
        at 2026-12-01T09:00; cd a; transit add Login; transit sync; git -C ../b pull
        at 2026-12-01T10:00; transit start 1; git push
        at 2026-12-01T11:00; cd ../b; git config user.name Other; transit set 1 -t bug
        at 2026-12-01T12:00; \(joining)
        at 2026-12-01T13:30; transit abandon 1
        """)
    #expect(
      history.steps == [
        "task - > Login", "status idea > in-progress", "type feature > bug", "status in-progress > abandoned",
      ])
    #expect(history.changes.map(\.authorName) == ["Other", "Other", "Tester", "Tester"])
    #expect(history.secondsInStatus == ["idea": 3600, "in-progress": 12_600])
    #expect(history.abandonedFrom == "in-progress")
  }

  @Test(.inTreeOnly) func aSquashShowsItsNetChangeUntilTheBranchIsMergedToo() throws {
    let sandbox = try Sandbox.withTracker()
    let squashed = try history(
      of: "1", in: sandbox,
      after: """
        at 2026-12-01T09:00; transit add Login; git switch -c fix
        at 2026-12-01T10:00; transit start 1
        at 2026-12-01T12:00; transit done 1; transit comment 1 Fixed; echo x > code; git add code; git commit -m Code
        at 2026-12-02T09:00; git switch main; git merge --squash fix; git commit -m "Fix T-1 (#7)"
        """)
    #expect(squashed.steps == ["task - > Login", "comment - > Fixed", "status idea > done"])
    // The file's own time counts, not the squash's.
    #expect(squashed.secondsInStatus == ["idea": 10_800])
    #expect(squashed.commits?.map(\.subject) == ["Fix T-1 (#7)"])
    let merged = try history(of: "1", in: sandbox, after: "at 2026-12-03T09:00; git merge --no-edit fix")
    #expect(
      merged.steps == [
        "task - > Login", "status idea > in-progress", "status in-progress > done", "comment - > Fixed",
      ])
    #expect(merged.secondsInStatus == ["idea": 3600, "in-progress": 7200])
  }

  @Test func aTaskIsFollowedThroughPromotionRenamesDamageAndDeletion() throws {
    let sandbox = try Sandbox.withTracker()
    let history = try history(
      of: "1", in: sandbox,
      after: """
        transit config sync off; transit add Login; transit add Login; transit config sync manual
        transit set 2 -t chore; transit move 1 spec; cd .transit/tasks
        git mv $(grep -l T-1 *) one.md; git commit -m Move; transit set 1 -t bug
        mkdir deep; git mv one.md deep/two.md; git mv task-*.md one.md; git commit -m Move
        sed -i 's/type: bug/type: bog/; s/# Login/# Sign in/' deep/two.md; git commit -am Break
        sed -i 's/bog/bug/' deep/two.md; git commit -am Mend
        git rm deep/two.md; git commit -m Delete; git revert --no-edit HEAD
        """)
    #expect(
      history.steps == [
        "task - > Login", "id - > T-1", "status idea > spec", "type feature > bug", "name Login > Sign in",
        "task Sign in > -", "task - > Sign in",
      ])
    let all: History = try sandbox.json("transit log --json")
    #expect(all.changes.filter { $0.displayId == 1 }.map(\.to) == history.changes.map(\.to))
  }

  @Test func aClockThatIsWrongHidesNoChange() throws {
    let history = try history(
      of: "1", in: Sandbox.withTracker(),
      after: """
        at 2026-12-01T09:00; transit add One; transit set 1 --priority high
        at 2026-11-01T09:00; transit set 1 --priority low
        at 2026-12-02T09:00; transit set 1 --priority high
        """)
    #expect(history.changes.count == 4)
  }

  @Test func aRenumberedTaskKeepsItsOwnHistory() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    let history = try history(
      of: "2", in: sandbox,
      after: """
        at 2026-12-01T09:00; cd b; transit config remote none; transit add Mine; transit start 1
        at 2026-12-01T10:00; cd ../a; transit add Theirs; transit done 1; transit sync
        at 2026-12-01T11:00; cd ../b; transit config remote --unset; transit sync
        """)
    #expect(
      history.steps.filter { !$0.hasPrefix("comment") } == [
        "task - > Mine", "status idea > in-progress", "id T-1 > T-2",
      ])
  }

  @Test func aShallowCloneSaysThatHistoryIsCutAndInventsNothing() throws {
    let sandbox = try Sandbox.withTracker()
    let history = try history(
      of: "1", in: sandbox,
      after: """
        transit add Login; transit start 1; transit abandon 1
        git clone --depth 2 file://$PWD ../shallow; cd ../shallow
        """)
    #expect(history.historyIsCut && history.steps == ["status in-progress > abandoned"])
    #expect(history.abandonedFrom == "in-progress")
    try sandbox.run("transit -C ../shallow done 1")
    for command in ["log", "log 1", "report"] {
      #expect(
        try sandbox.attempt("transit -C ../shallow \(command)").errors.contains("git fetch --unshallow"))
    }
  }

  @Test func aLongHistoryIsReadWholeOrOnlyAsFarAsNeeded() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      #"""
      pad() { for n in $(seq 700); do
        printf 'commit refs/heads/%s\ncommitter T <t@example.com> %s +0000\ndata 0\n' $BRANCH $(date +%s)
        [ $n != 1 ] || echo "from refs/heads/$BRANCH^0"
      done | git fast-import --quiet; }
      transit add Old; pad; transit add New; transit start 1; pad; transit done 2
      """#)
    func steps(_ arguments: String) throws -> [String] {
      try sandbox.json("transit log --json " + arguments, as: History.self).steps
    }
    #expect(try steps("1") == ["task - > Old", "status idea > in-progress"])
    #expect(try steps("2") == ["task - > New", "status idea > done"])
    #expect(try steps("--limit 2") == ["status idea > in-progress", "status idea > done"])
    #expect(try steps("").count == 4)
    // The index that those left behind must neither hide a new commit nor matter when it is damaged.
    try sandbox.run("transit done 1")
    #expect(try steps("1").count == 3)
    try sandbox.run(
      "printf damage | dd of=$(ls $(git rev-parse --git-dir)/transit/cache/history-*) bs=1 seek=16 conv=notrunc"
    )
    #expect(try steps("1").count == 3)
  }

  @Test func commitsOfTheCurrentRepositoryCountToo() throws {
    let sandbox = try Sandbox()
    let history = try history(
      of: "1", in: sandbox,
      after: """
        transit init tasks --project Site; export TRANSIT_DIR=$PWD/tasks; transit add Login; git init code; cd code
        for subject in "Fix (T-1)" "T-10 is another" "ST-1"; do git commit --allow-empty -m "$subject"; done
        git switch -c side; git commit --allow-empty -m More -m "See T-1."; git switch main
        """)
    #expect(history.commits?.map(\.subject).sorted() == ["Fix (T-1)", "More"])
  }

  @Test func theReportsFiguresAreThoseWorkedOutByHand() throws {
    struct Report: Decodable {
      struct Week: Decodable { let weekStart: String, done: Int }

      let throughput: [Week]
      let cycleTime: [String: Int]
      let leadTime: [String: Int]
      let stale: [TaskJSON]
    }
    let sandbox = try Sandbox.withTracker()
    // Tasks 1 to 4 take 1, 2, 4 and 24 hours, the last with a pause. 5 is never started, and 6 is last week's.
    let report: Report = try sandbox.json(
      """
      { transit config week-start monday
      at 2026-11-19T16:00; for n in 1 2 3 4 5 6 7 8; do transit add Task $n; done
      at 2026-11-19T16:01; transit move 8 spec
      at 2026-11-29T23:59; transit done 6
      at 2026-11-30T00:00; transit start 1 2 3 4
      at 2026-11-30T01:00; transit done 1; transit move 4 planning
      at 2026-11-30T02:00; sed -i s/in-progress/done/ .transit/tasks/T-2.md; git commit -am Done
      at 2026-11-30T04:00; transit check --fix; transit done 3; transit start 4
      at 2026-12-01T00:00; transit done 4 5
      } >&2; at 2026-12-03T16:00; transit report --json
      """)
    #expect(report.cycleTime == ["count": 4, "medianSeconds": 3 * 3600, "percentile85Seconds": 24 * 3600])
    #expect(report.leadTime == ["count": 5, "medianSeconds": 252 * 3600, "percentile85Seconds": 272 * 3600])
    #expect(
      report.throughput.suffix(2).map { "\($0.weekStart) \($0.done)" } == ["2026-11-23 1", "2026-11-30 5"])
    #expect(report.stale.map(\.displayId) == [7])
  }

  @Test func longOutputIsPagedOnATerminal() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run("for n in $(seq 12); do transit add Task $n; done")
    let terminal = try Tmux(in: sandbox, rows: 10)
    try terminal.enter("PAGER='sed s/created/paged/' transit log")
    try terminal.wait(for: "paged")
    try terminal.enter("clear; PAGER=no-such-pager transit log")
    #expect(try !terminal.wait(for: "created").contains("not found"))
  }
}
