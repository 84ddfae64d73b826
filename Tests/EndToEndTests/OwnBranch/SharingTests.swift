import Testing

/// How the tasks' branch travels between clones, by Transit and by plain git.
@Suite struct SharingTests {
  @Test(arguments: [
    "git clone --quiet hub.git b",
    "git clone --quiet --depth 1 file://$PWD/hub.git b",
    "git clone --quiet hub.git b; git -C b config pull.rebase true; git -C b config pull.ff only",
    "git clone --quiet --bare hub.git bare.git; git -C bare.git worktree add --quiet ../b main",
  ])
  func plainGitIsAFullClient(clone: String) throws {
    let sandbox = try Sandbox.withTaskBranch()
    try sandbox.run(
      """
      \(clone); cd b; transit list; transit -C ../a set 1 -t bug; transit -C ../a sync
      sed -i 's/^status: .*/status: spec/' .transit/live/tasks/T-1.md
      git -C .transit/live commit -am Specify; git -C .transit/live pull --no-edit; git -C .transit/live push
      git -C ../a fetch
      """)
    let task = try sandbox.task("1", in: "a")
    #expect([task.status, task.type] == ["spec", "bug"])
    #expect(try sandbox.lines("git -C a log --format=%s transit/tasks").contains("Specify"))
  }

  @Test(arguments: ["", "--single-branch"]) func aPullOfTheCodeBringsTheTasks(option: String) throws {
    let sandbox = try Sandbox.withTaskBranch()
    try sandbox.run(
      """
      git clone --quiet \(option) hub.git b; transit -C b comment 1 Mine
      transit -C a add Second; transit -C a done 1; transit -C a sync; git -C b pull --quiet; git -C b pack-refs --all
      """)
    #expect(try sandbox.tasks(in: "b").count == 2)
    let task = try sandbox.task("1", in: "b")
    #expect(task.status == "done" && task.comments?.count == 1)
  }

  @Test func aDraftInTheWayOfFetchedChangesStaysUntilASyncMergesIt() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    let read = try sandbox.attempt(
      """
      { cd b; transit list; transit -C ../a done 1; transit -C ../a sync; } >/dev/null
      echo Draft >> .transit/live/tasks/T-1.md; git fetch --quiet; transit show 1
      """)
    #expect(read.status == 0 && read.output.contains("Draft") && read.errors.contains("not shown yet"))
    try sandbox.run("transit -C b sync")
    let task = try sandbox.task("1", in: "b")
    #expect([task.status, task.description] == ["done", "Draft"])
  }

  @Test func aBranchThatTheRemoteLostBreaksNoPullAndComesBack() throws {
    let sandbox = try Sandbox.withTaskBranch()
    try sandbox.run(
      """
      git clone --quiet --single-branch hub.git b; cd b; transit list
      git -C ../hub.git branch -D transit/tasks; git pull --prune; transit sync; git clone --quiet ../hub.git ../c
      """)
    #expect(try sandbox.tasks(in: "c").numbered == ["1 First"])
  }

  @Test func twoTrackersStartedApartMergeByPlainGit() throws {
    let sandbox = try Sandbox.withCode()
    try sandbox.run(
      """
      git clone --quiet hub.git b
      for name in a b; do transit -C $name init --branch --project $name; done
      transit -C a add One; transit -C a sync; transit -C b add Two
      git -C b/.transit/live pull --no-edit; git -C b/.transit/live push; transit -C a sync
      """)
    #expect(try sandbox.tasks(in: "a").numbered.sorted() == ["1 One", "2 Two"])
  }

  @Test func aClaimDecidesOnTheNewestTasksAndPublishesTheStatus() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    try sandbox.run(
      """
      transit -C b list; transit -C a done 1; transit -C a add Second; transit -C a sync
      transit -C b next -s idea --claim --as b; git -C a fetch --quiet
      """)
    #expect(try sandbox.task("2", in: "a").status == "in-progress")
    #expect(try sandbox.task("1", in: "b").status == "done")
  }

  @Test func aReadStartsAFetchOnceAMinuteAndDoesNotWaitForIt() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    let counts = try sandbox.lines(
      """
      cd b; at 2027-01-01T10:00; { transit sync; git config transit.sync auto; transit -C ../a add Second; transit -C ../a sync; } >&2
      # The remote answers only once the gate is open.
      git config remote.origin.uploadpack 'echo >> $SANDBOX/asked; until [ -e $SANDBOX/gate ]; do sleep 0.05; done; git-upload-pack'
      count() { transit list | grep -c T-; }
      count; [ ! -e $SANDBOX/asked ]
      at 2027-01-01T10:02; count; count
      touch $SANDBOX/gate
      for try in {1..600}; do [ $(count) = 1 ] || break; sleep 0.05; done
      flock .git/worktrees/transit-task-tree/transit/sync.lock true; count; wc -l < $SANDBOX/asked
      """)
    #expect(counts == ["1", "1", "1", "2", "1"])
  }

  @Test(arguments: [("", "transit/tasks"), ("n", "main")])
  func onATerminalInitAsksWhereTheTasksGo(answer: String, branch: String) throws {
    let sandbox = try Sandbox.withCode()
    let terminal = try Tmux(in: sandbox)
    try terminal.enter("cd a; transit init --project Website")
    try terminal.wait(for: "on their own branch (recommended)?")
    try terminal.enter(answer)
    try terminal.wait(for: branch == "main" ? "home" : "Sync the tasks automatically")
    try terminal.enter("n")
    try terminal.wait(for: "Next:")
    #expect(try sandbox.run(#"git -C "$(transit -C a path)" branch --show-current"#) == branch)
  }

  @Test func theLiveBoardShowsWhatAFetchOrAnotherWorktreeBrings() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    let terminal = try Tmux(in: sandbox, columns: 160)
    try terminal.enter("cd b; git worktree add --quiet ../other; transit board")
    try terminal.wait(for: "First")
    try sandbox.run("transit -C other add Nearby")
    try terminal.wait(for: "Nearby")
    try sandbox.run("transit -C a add Afar; transit -C a sync; git -C b fetch --quiet")
    #expect(try terminal.wait(for: "Afar").contains("Nearby"))
  }

  @Test func aFetchThatWorksClearsOneThatFailed() throws {
    let sandbox = try Sandbox.withTaskBranch()
    try sandbox.run(
      "mv hub.git away.git; ! transit -C a sync --fetch; transit -C a status | grep -i failed; mv away.git hub.git"
    )
    #expect(
      try !sandbox.run("transit -C a sync --fetch >&2; transit -C a status").lowercased().contains("failed"))
  }

  @Test func aReadSignsNothing() throws {
    let result = try Sandbox.withTaskBranch(clones: "b").attempt(
      """
      transit -C b start 1; transit -C a add Second; transit -C a sync
      cd b; git config commit.gpgsign true; git config gpg.program false; git fetch --quiet; transit list
      """)
    #expect(result.status == 0 && result.errors.contains("needs a signed commit"), "\(result.errors)")
  }

  @Test func initStartsNoSecondTrackerWhereItCannotAsk() throws {
    let result = try Sandbox.withTaskBranch().attempt(
      "git clone --quiet --single-branch hub.git b; cd b; git config transit.sync off; transit init --branch")
    #expect(result.status == 1 && result.errors.contains("Fetch it: git fetch origin"), "\(result.errors)")
  }

  @Test func aForkWithoutTheCounterGivesNoNumberTwice() throws {
    let sandbox = try Sandbox.withTaskBranch()
    try sandbox.run("git clone --quiet --bare hub.git fork.git; git clone --quiet fork.git b")
    #expect(try sandbox.run("transit -C b add Second").hasPrefix("Added T-2 "))
  }

  @Test func aClaimHoldsEvenIfItsStatusCannotBePushed() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    let result = try sandbox.attempt(
      """
      printf '#!/bin/sh\\n[ "$1" != refs/heads/transit/tasks ]\\n' > hub.git/hooks/update; chmod +x hub.git/hooks/update
      transit -C a claim 1 --as one
      """)
    #expect(result.status == 0 && result.errors.contains("not yet the status"), "\(result.errors)")
    #expect(try sandbox.attempt("transit -C b claim 1 --as two").status == 1)
  }

  @Test func aHandoffArrivesWithItsStatusAndComment() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    try sandbox.run(
      "cd a; transit claim 1 --as one; transit comment 1 Report; transit move 1 ready-for-review; transit -C ../b sync"
    )
    let task = try sandbox.task("1", in: "b")
    #expect(task.status == "ready-for-review" && task.comments?.map(\.content) == ["Report"])
  }

  @Test func aBranchForAnothersTaskComesWithAWarning() throws {
    let result = try Sandbox.withTaskBranch().attempt(
      "cd a; transit claim 1 --as one; git worktree add --quiet ../other; cd ../other; transit start 1 --branch"
    )
    #expect(result.errors.contains("T-1 is claimed by one on main"), "\(result.errors)")
  }
}
