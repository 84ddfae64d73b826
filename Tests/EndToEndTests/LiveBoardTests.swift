import Testing

@Suite(.bothPlacements) struct LiveBoardTerminalTests {
  private func open(after setUp: String, in sandbox: Sandbox) throws -> Tmux {
    try sandbox.run(setUp)
    let terminal = try Tmux(in: sandbox, columns: 150, rows: 30)
    try terminal.enter("EDITOR='vim -u NONE -n' transit")
    try terminal.wait(for: "? keys")
    return terminal
  }

  @Test func aFirstProjectAndTaskAreAddedAndMovedByKeyAndMouse() throws {
    let sandbox = try Sandbox()
    let terminal = try open(after: "transit init", in: sandbox)
    try terminal.type("aSite\tAll of it\r")
    try terminal.wait(for: "New task")
    try terminal.type("First 日本語\tTwo\rlines\th\r")
    try terminal.wait(for: "T-1")
    // A move is refused until the add has finished.
    try terminal.wait("the move") { screen in
      try terminal.type("2")
      return screen.contains("Planning 1")
    }
    try terminal.type("\u{1B}[<0;35;5M\u{1B}[<32;100;9M")
    try terminal.wait(for: "▼▼▼")
    try terminal.type("\u{1B}[<0;100;9m")
    try terminal.wait(for: "In Progress 1")
    try terminal.type("\rcLooks good\u{13}x")
    try terminal.wait(for: "x restore")
    let task = try sandbox.task("1")
    #expect(
      [task.name, task.description, task.type, task.status] == [
        "First 日本語", "Two\nlines", "bug", "abandoned",
      ])
    #expect(
      try sandbox.lines("git log -4 --format=%s; git status --porcelain").map { $0.dropFirst(5) }
        == [
          "in-progress → abandoned", "comment by Tester", "planning → in-progress", "idea → planning",
        ].map { $0 + " (First 日本語)" })
  }

  @Test func aMoveIsUndoneAndAnOlderTaskShowsItsHistory() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(
      after: "transit add Fresh; at 2020-01-01T09:00; transit add Ancient; transit abandon 2", in: sandbox)
    try terminal.type("2")
    try terminal.wait(for: "Planning 1")
    try terminal.type("u")
    try terminal.wait(for: "Undid 'T-1: idea → planning (Fresh)'")
    #expect(try sandbox.task("1").status == "idea")
    try terminal.type("o\rh")
    try terminal.wait(for: "Abandoned from: idea")
    try terminal.type("q")
    try terminal.wait(for: "Older finished tasks (1)")
  }

  /// Holds the tracker's lock, as a write does while it waits for one of git's, until `../held` is removed.
  private func holdLock(in sandbox: Sandbox) throws {
    try sandbox.run(
      """
      flock $(git rev-parse --git-dir)/transit/tracker.lock sh -c 'touch ../held; while [ -e ../held ]; do sleep 0.05; done' >/dev/null 2>&1 &
      until [ -e ../held ]; do kill -0 $!; sleep 0.01; done
      """)
  }

  @Test func keysAreAnsweredWhileAWriteWaitsForALock() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(after: "transit add One", in: sandbox)
    try holdLock(in: sandbox)
    try terminal.type("2")
    try terminal.wait(for: "Planning 1")
    try terminal.type("3")
    try terminal.wait(for: "Spec 1")
    #expect(try sandbox.task("1").status == "idea")
    try sandbox.run("rm ../held")
    try terminal.wait("both moves") { _ in
      try sandbox.lines("git log -2 --format=%s") == [
        "T-1: planning → spec (One)", "T-1: idea → planning (One)",
      ]
    }
  }

  @Test(.inTreeOnly) func aSyncWaitsForTheChangesBeforeIt() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(
      after: "transit add One; git init --bare ../hub; git remote add origin ../hub; transit sync",
      in: sandbox)
    try holdLock(in: sandbox)
    try terminal.type("234sq")
    try terminal.wait(for: "Waiting for the remote or a lock")
    try sandbox.run("rm ../held")
    try terminal.enter("echo ended $?")
    try terminal.wait(for: "ended 0")
    #expect(try sandbox.run("git -C ../hub log -1 --format=%s main") == "T-1: spec → in-progress (One)")
  }

  @Test func anEditOfWhatChangedMeanwhileIsSavedOnlyAtTheSecondTry() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(after: "transit add One", in: sandbox)
    try terminal.type("\re mine")
    try terminal.wait(for: "One mine")
    try sandbox.run("transit set 1 --name Theirs")
    try holdLock(in: sandbox)
    // The form comes back on the board, and an undo that was meant for its change is dropped.
    try terminal.type("\ruq")
    try terminal.wait(for: "? keys")
    try sandbox.run("rm ../held")
    try terminal.wait(for: "Changed while you edited: rename to Theirs")
    #expect(try sandbox.task("1").name == "Theirs")
    try terminal.type("\r")
    try terminal.wait("the save") { _ in try sandbox.task("1").name == "One mine" }
  }

  @Test func controlCAfterQuittingLetsAWriteEndAndNamesWhatIsLost() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(
      after: "transit add One; touch $(git rev-parse --git-path index.lock)", in: sandbox)
    try terminal.type("2\rcTyped\u{13}qq")
    try terminal.wait(for: "Waiting for the remote or a lock")
    try terminal.press("C-c")
    try terminal.wait(for: "Perhaps not saved: Text: Typed")
    try sandbox.run("rm $(git rev-parse --git-path index.lock)")
    try terminal.enter("echo ended $?")
    try terminal.wait(for: "ended 130")
    #expect(try sandbox.task("1").status == "planning")
    #expect(try sandbox.run("git status --porcelain") == "")
  }

  @Test func aSearchFindsDescriptionsAndEscapeAsksBeforeDroppingAForm() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(after: "transit add Alpha -d zeppelin; transit add Beta", in: sandbox)
    try terminal.type("/zepp\r")
    try terminal.wait("only the match") { $0.contains("Alpha") && !$0.contains("Beta") }
    try terminal.type("aHalf a thought")
    try terminal.press("Escape")
    #expect(try terminal.wait(for: "esc again").contains("Half a thought"))
  }

  @Test func cardsAreTriagedTickedPreviewedAndViewed() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(
      after:
        "transit add Alpha -d $'- [ ] Sketch\\n- [ ] Build'; transit add Beta; transit view save hot -q priority:high",
      in: sandbox)
    try terminal.type("  p1")
    try terminal.wait(for: "Changed 2 tasks in one commit")
    #expect(try sandbox.run("git log -1 --format=%s") == "T-2, T-1: priority high (Beta; Alpha)")
    try terminal.press("Escape")
    try terminal.wait("no card to be chosen") { !$0.contains("chosen") }
    try terminal.type("Pb2")
    #expect(try terminal.wait(for: "T-1: tick 2 (1/2)").contains("Sketch"))
    try terminal.type("p3v1")
    try terminal.wait("only the view's card") { $0.contains("/priority:high") && !$0.contains("Alpha") }
    try terminal.wait("the save") { _ in try sandbox.run("transit list --ids --priority low") == "1" }
  }

  @Test(.inTreeOnly) func itOpensOnATrackerOutsideGit() throws {
    let terminal = try open(after: "transit add Alpha; rm -rf .git", in: .withTracker())
    try terminal.wait(for: "Alpha")
  }

  @Test func filtersNarrowItAndOutsideChangesShow() throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(
      after: "transit add Alpha; transit add Beta; transit project add API -d x; transit add Gamma -p api",
      in: sandbox)
    try terminal.type("f q")
    #expect(try !terminal.wait(for: "filter: 1 project").contains("Alpha"))
    try terminal.type("fcq/bet\r")
    #expect(try terminal.wait(for: "/bet").contains("Idea 1"))
    try sandbox.run("sed -i 's/# Beta/# Better/' .transit/tasks/T-2.md; transit start 2")
    #expect(try terminal.wait(for: "In Progress 1").contains("║ Better"))
    try sandbox.run("sed -i s/idea/soon/ .transit/tasks/T-1.md")
    #expect(try terminal.wait(for: "1 broken file: ").contains("/tasks/T-1.md:4"))
    try sandbox.run("tmux resize-window -x 50")
    try terminal.wait(for: "[Active 1]")
  }

  @Test(.inTreeOnly) func aSyncThatHangsDoesNotFreezeIt() throws {
    let sandbox = try Sandbox.withTracker()
    let setUp = """
      transit add One; git init -q --bare ../hub.git; git remote add origin ../hub.git; transit config timeout 60
      printf '#!/bin/sh\\nuntil [ -e go ]; do sleep 0.1; done\\n' > ../hub.git/hooks/pre-receive; chmod +x ../hub.git/hooks/pre-receive
      """
    let terminal = try open(after: setUp, in: sandbox)
    try terminal.type("s2")
    #expect(try terminal.wait(for: "Planning 1").contains("syncing…"))
    try sandbox.run("touch ../hub.git/go")
    try terminal.wait("the sync to end") { !$0.contains("syncing…") }
    #expect(try sandbox.run("git -C ../hub.git log --format=%s").contains("T-1: new feature: One"))
  }

  @Test(arguments: ["q", "Ctrl-C", "Ctrl-Z", "SIGTERM", "editor"]) func theTerminalIsRestored(
    after ending: String
  ) throws {
    let sandbox = try Sandbox.withTracker()
    let terminal = try open(after: "transit add One", in: sandbox)
    let flags = "tmux display -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{wrap_flag}'"
    #expect(try sandbox.run(flags) == "1100")
    switch ending {
    case "SIGTERM":
      try sandbox.run("shell=$(tmux display -p '#{pane_pid}'); kill $(cat /proc/$shell/task/$shell/children)")
    case "editor":
      try terminal.type("\ro")
      try terminal.wait(for: "# One")
      try terminal.enter(":%s/One/Edited/ | wq")
      try terminal.wait(for: "T-1  Edited")
      try terminal.type("qq")
    default: try terminal.press(ending.replacing("Ctrl", with: "C"))
    }
    try terminal.wait("the shell") { _ in try sandbox.run(flags) == "0011" }
    try terminal.enter("stty -a | grep -o ' icanon.* echo ' | wc -l | sed s/^/cooked=/")
    try terminal.wait(for: "cooked=1")
    guard ending == "Ctrl-Z" else { return }
    try terminal.enter("fg")
    try terminal.wait(for: "? keys")
  }
}
