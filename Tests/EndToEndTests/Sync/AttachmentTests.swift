import Testing

@Suite(.bothPlacements) struct AttachmentTests {
  private func pushedFiles(in sandbox: Sandbox) throws -> [String] {
    try sandbox.lines(
      "git -C hub.git ls-tree -r --name-only $BRANCH | sed -n 's,^.transit/\\(.*png\\),\\1,p'")
  }

  @Test(arguments: [
    ("![](shot.png)", "tasks/shot.png"), ("[a](../files/a%20b.png?raw#top)", "files/a b.png"),
    ("![x][1]\n\n[1]: <./a b.png>", "tasks/a b.png"),
    ("<img src=\"/.transit/shot.png\" width=9>", "shot.png"),
    ("![[Pasted 1.png|200]]", "deep/Pasted 1.png"),
  ])
  func aLinkedFileIsSyncedWithItsTask(link: String, path: String) throws {
    let sandbox = try Sandbox.withClones("a")
    let sync = try sandbox.attempt(
      "cd a; transit add One -d '\(link)'; mkdir -p .transit/{files,deep}; echo png > '.transit/\(path)'; transit sync"
    )
    #expect(sync.status == 0 && sync.errors == "")
    #expect(try pushedFiles(in: sandbox) == [path])
  }

  @Test(arguments: ["transit add Two -d", "transit comment 1"]) func aCommandCommitsWhatItLinksTo(
    command: String
  ) throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      "transit add One; echo png > .transit/tasks/shot.png; echo secret > key; \(command) '![](shot.png) [](../../key)'"
    )
    #expect(try sandbox.run("git status --porcelain") == "?? key")
  }

  @Test(arguments: ["commit", "sync", "status"]) func everyOtherFileIsNamed(command: String) throws {
    let sandbox = try Sandbox.withClones("a")
    let result = try sandbox.attempt(
      """
      cd a; transit add One -d '![](big.png) ![](link.png) ![](log.tmp) ![](fits.png) `![](stray.png)`' >/dev/null; cd .transit/tasks
      truncate -s 10485761 big.png; truncate -s 10485760 fits.png; ln -s /etc/passwd link.png; touch stray.png log.tmp T-1.md~
      transit \(command) 2>&1 | grep -E 'Not committed|\\((no task|over|not|ignored)' | grep -oE '[A-Za-z1-]+[.](png|tmp|md~)' | sort | xargs
      """)
    #expect(result.output == "big.png link.png log.tmp stray.png\n")
    #expect(try pushedFiles(in: sandbox) == (command == "sync" ? ["tasks/fits.png"] : []))
  }
}
