import Testing

@Suite struct WatchTests {
  @Test(.bothPlacements) func savesAreRecordedAsTheyHappen() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run("transit add Dark mode")
    let tmux = try Tmux(in: sandbox)
    try tmux.enter("transit commit --watch")
    try tmux.wait(for: "Recording each save")

    try sandbox.run("cd .transit/tasks; : >Untitled.md; sed -i 's/^status: idea/status: done/' T-1.md")
    try tmux.wait(for: "T-1: idea → done")
    #expect(try sandbox.run("git status --porcelain") == "?? .transit/tasks/Untitled.md")

    try sandbox.run("cd .transit/tasks; echo 'Call the bank' >Untitled.md; sed -i s/feature/epic/ T-1.md")
    try tmux.wait(for: "T-2: new feature: Call the bank")
    try sandbox.run("cd .transit/tasks; printf 'Call the bank\n\nToday.\n' >Untitled.md")
    let screen = try tmux.wait(for: "T-2: edit description")
    #expect(screen.ranges(of: "Unknown type 'epic'").count == 1)
    #expect(try sandbox.task("2").description == "Today.")

    try tmux.press("C-c")
    try tmux.enter("echo ended-$?")
    try tmux.wait(for: "ended-130")
  }

  @Test func itWaitsForTheUsersOwnCommit() throws {
    let sandbox = try Sandbox.withTracker()
    // The test's own thread blocks signals, and a child that inherited that could not be ended.
    try sandbox.run(
      """
      transit add One; echo Note >> .transit/tasks/T-1.md; touch code; git add code
      export GIT_EDITOR='touch ../opened; until grep -qs "is in progress" ../log; do sleep 0.1; done; echo Code >'
      env --default-signal timeout 60 git commit & commit=$!
      until [ -e ../opened ]; do sleep 0.1; done
      env --default-signal timeout 60 transit commit --watch >../log 2>&1 & watch=$!
      wait $commit; until grep -q T-1 ../log; do kill -0 $watch; sleep 0.1; done
      kill $watch; wait $watch || true
      """)
    #expect(try sandbox.lines("git log -2 --format=%s") == ["T-1: edit description (One)", "Code"])
  }
}
