import Testing
import TransitMCP

@Suite(.bothPlacements) struct OfflineTests {
  @Test func aSilentRemoteIsWaitedForOnceAndThenOnePushNumbersAllOldestFirst() throws {
    let sandbox = try Sandbox.withClones("a")
    let server = try Server("silent", in: sandbox)
    try sandbox.run(
      "cd a; transit config timeout 2; git remote set-url origin http://127.0.0.1:\(server.port)/hub.git")
    let warnings = try sandbox.lines(
      "for name in One Two Three; do transit -C a add $name 2>&1 >/dev/null; done")
    #expect(
      warnings.count == 3 && warnings[0].contains("did not answer in time")
        && warnings[2].contains("a moment ago"))
    #expect(try sandbox.run("cat ../silent.log") == "connection")
    #expect(try sandbox.attempt("transit -C a sync --json").output.contains("REMOTE_UNREACHABLE"))
    try sandbox.run("cd a; git remote set-url origin $SANDBOX/work/hub.git; transit add Four")
    #expect(try sandbox.tasks(in: "a").numbered == ["1 One", "2 Two", "3 Three", "4 Four"])
    #expect(
      try sandbox.run("git -C hub.git log --format=%s refs/transit/counter; git -C a status --porcelain")
        == "Give T-1 to T-4")
    withExtendedLifetime(server) {}
  }

  @Test func aFetchThatKeepsTalkingMayOutlastTheTimeout() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      transit -C a add One
      git -C b config transit.timeout 3
      git -C b config remote.origin.uploadpack 'for step in $(seq 20); do echo Counting >&2; sleep 0.2; done; git upload-pack'
      """)
    #expect(try sandbox.run("transit -C b add Two 2>&1").hasPrefix("Added T-2"))
  }

  @Test func aPasswordIsAskedForOnlyBySyncOnATerminal() throws {
    let sandbox = try Sandbox.withClones("a")
    let server = try Server("http", in: sandbox)
    try sandbox.run(
      "git -C a remote set-url origin http://tester@127.0.0.1:\(server.port)/hub.git; git config --global credential.helper store"
    )
    let terminal = try Tmux(in: sandbox, columns: 200)
    try terminal.enter("cd a; transit add One")
    #expect(try terminal.wait(for: "1 change not pushed yet: transit sync").contains("requires a login"))
    try terminal.enter("transit sync")
    try terminal.wait(for: "\nPassword for")
    try terminal.enter("secret")
    #expect(try terminal.wait(for: "Synced with origin/").contains("T-1: number"))
    withExtendedLifetime(server) {}
  }

  @Test func aPushWhoseAnswerIsLostGivesOneNumber() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      printf '#!/bin/sh\\nrm "$0"; sleep 60\\n' > hub.git/hooks/post-receive; chmod +x hub.git/hooks/post-receive
      git -C a config transit.timeout 3; transit -C a add Lost; git -C a config transit.timeout 60
      transit -C b add Other
      """)
    #expect(try sandbox.tasks(in: "a").numbered == ["• Lost"])
    #expect(try sandbox.converge("a", "b").numbered == ["1 Lost", "2 Other"])
  }

  @Test(.inTreeOnly) func autoSyncsInTheBackgroundButOnlyFetchesCode() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    func waitForStatus(toShow text: String) throws {
      try sandbox.run(
        "for try in $(seq 600); do transit -C a status --json | grep -q '\(text)' && exit; sleep 0.1; done; exit 1"
      )
    }
    // The hub holds the branch's push until told to go on, which can only happen once `add` has returned.
    try sandbox.run(
      """
      printf '#!/bin/sh\\n! grep -q heads || until [ -e go ]; do sleep 0.1; done\\n' > hub.git/hooks/pre-receive; chmod +x hub.git/hooks/pre-receive
      cd a; transit config timeout 60; transit config sync auto; transit add One; touch ../hub.git/go
      """)
    try waitForStatus(toShow: #""lastSync":"2"#)
    try sandbox.run(
      "cd b; git pull --quiet; transit show 1; touch code; git add code; git commit --quiet -m Code; git push --quiet"
    )
    try sandbox.run("transit -C a start 1")
    try waitForStatus(toShow: #""ahead":1,"behind":1,.*has new code"#)
    #expect(try sandbox.run("ls a") == "")
  }
}
