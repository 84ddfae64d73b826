import Testing

/// A task whose file is moved stays one task, and whatever stands beside it or takes its place stays another.
@Suite(.bothPlacements) struct MovedFileTests {
  /// Both clones have Login, as `T-1.md`.
  private func withLogin() throws -> Sandbox {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run("cd a; transit add Login; transit sync; transit -C ../b sync")
    return sandbox
  }

  private static let copy = "sed s/Login/Copy/ .transit/tasks/T-1.md > .transit/tasks/copy.md"
  private static let move =
    "git mv .transit/tasks/{T-1,login}.md; seq -f 'Step %g of many.' 60 | transit set 1 -d -"

  /// In clone a, which then pushes. The task changes so much that its copy is more like its old file.
  private static func copyThenMove(recording: String) -> String {
    """
    cd a; \(copy); git add .; git commit -m Copy; \(recording)
    git mv .transit/tasks/{T-1,login}.md; git commit -m Move
    seq -f 'Step %g of many.' 60 >> .transit/tasks/login.md; git commit -am Steps; git push
    """
  }

  @Test(arguments: ["true", "git config pull.rebase true"])
  func anEditFollowsAMoveBesideACopyThatIsNotRecorded(setting: String) throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; \(Self.copy); git add .; git commit -m Copy; git push; git -C ../b pull
      git mv .transit/tasks/{T-1,login}.md; git commit -m Move; git push
      cd ../b; sed -i 's/^# Login/# Sign in/' .transit/tasks/T-1.md; git commit -am Rename; \(setting)
      """)
    #expect(try sandbox.converge("b", "a").numbered == ["1 Sign in", "2 Copy"])
  }

  @Test func anAutomaticSyncDoesNotBringBackAFileThatWasMovedByHand() throws {
    let sandbox = try withLogin()
    try sandbox.run(
      "cd a; transit set 1 --name 'Sign in'; transit sync; mv ../b/.transit/tasks/{T-1,login}.md")
    let stopped = try sandbox.attempt("transit -C b sync --automatic")
    #expect(stopped.errors.contains("Your uncommitted changes to '.transit/tasks/T-1.md'"))
    #expect(try sandbox.converge("b", "a").numbered == ["1 Sign in"])
  }

  /// The copy is more like the old file than the task itself now is, so git takes it for that file, renamed.
  @Test(arguments: IdentityTests.pulls.dropFirst(), ["true", "transit commit"])
  func anEditDoesNotFollowACopyOfAMovedTask(pull: String, recording: String) throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      \(Self.copyThenMove(recording: recording))
      cd ../b; transit set 1 -t bug; \(pull)
      """)
    let tasks = try sandbox.converge("b", "a")
    #expect(tasks.numbered == ["1 Login", "2 Copy"])
    #expect(tasks.map(\.type) == ["bug", "feature"])
  }

  @Test(arguments: IdentityTests.pulls, ["true", "transit commit"])
  func aCopyIsNotMixedWithATaskThatBothSidesMoved(pull: String, recording: String) throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      \(Self.copyThenMove(recording: recording))
      cd ../b; git mv .transit/tasks/{T-1,other}.md; git commit -m Move; transit set 1 -t bug; \(pull)
      """)
    let tasks = try sandbox.converge("b", "a")
    #expect(tasks.numbered == ["1 Login", "2 Copy"])
    #expect(tasks.map(\.type) == ["bug", "feature"])
  }

  @Test(arguments: IdentityTests.pulls) func aTaskThatBothSidesMovedKeepsBothEdits(pull: String) throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; git mv .transit/tasks/{T-1,login}.md; git commit -m Move; transit set 1 --name 'Sign in'; git push
      cd ../b; git mv .transit/tasks/{T-1,other}.md; git commit -m Move; transit set 1 -t bug; \(pull)
      """)
    let tasks = try sandbox.converge("b", "a")
    #expect(tasks.numbered == ["1 Sign in"])
    #expect(tasks.map(\.type) == ["bug"])
  }

  @Test func theOriginalKeepsItsNumberWhileAMergeThatBringsItsCopyIsUnderWay() throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; \(Self.copy); git add .; git commit -m Copy; git push; git -C ../b pull
      git mv .transit/tasks/{T-1,login}.md; git commit -m Move; git push
      cd ../b; git pull --no-rebase --no-ff --no-commit
      """)
    #expect(try sandbox.run("transit -C b show 1").contains("Login"))
  }

  @Test(arguments: IdentityTests.pulls) func aNoteAtThePathThatATaskLeftIsAnotherTask(pull: String) throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; \(Self.move)
      printf -- '---\\ntype: chore\\n---\\n# Note\\n' > .transit/tasks/T-1.md; git add .; git commit -m Note; git push
      cd ../b; transit set 1 -m slot=mine; \(pull)
      """)
    #expect(try sandbox.converge("b", "a").numbered == ["1 Login", "2 Note"])
    #expect(try sandbox.run("grep -l 'slot: mine' a/.transit/tasks/*") == "a/.transit/tasks/login.md")
  }

  @Test(.inTreeOnly) func aCopyAtThePathThatItsTaskHasOnAnotherBranchStaysACopy() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      """
      transit add Login; git switch --create topic
      sed s/Login/Copy/ .transit/tasks/T-1.md > .transit/tasks/new.md; git add .; git commit -m Copy
      git switch main; git mv .transit/tasks/{T-1,new}.md; git commit -m Move
      git merge --no-edit topic || { transit check --fix || true; git add .; git commit --no-edit; }; transit commit
      """)
    #expect(try sandbox.tasks().numbered == ["1 Login", "2 Copy"])
  }

  @Test func ofTwoFilesThatCameTogetherTheOneNamedForAnotherNumberIsTheCopy() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      """
      transit add Login --no-commit; cd .transit/tasks
      sed s/Login/Copy/ T-1.md > T-9.md; mv T-1.md login.md; git add .; git commit -m Both; transit commit
      """)
    #expect(try sandbox.tasks().numbered == ["1 Login", "2 Copy"])
  }

  @Test func aMoveInTheCommitThatRecordsACopyIsStillAMove() throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; git mv .transit/tasks/{T-1,other}.md; git commit -m Move; git push
      cd ../b; sed s/Login/Copy/ .transit/tasks/T-1.md > .transit/tasks/A.md; git add .; git commit -m Copy
      mv .transit/tasks/{T-1,login}.md; transit commit; transit set 1 -t bug
      git pull --no-rebase --no-edit --strategy resolve; transit commit
      """)
    #expect(try sandbox.converge("b", "a").numbered == ["1 Login", "2 Copy"])
  }

  @Test func aTaskThatASquashBringsUnderAnotherNameIsKnownByItsComments() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      cd a; transit add Login; transit comment 1 Seen
      cd ../b; git fetch ../a $BRANCH; git merge --squash FETCH_HEAD
      git mv .transit/tasks/{T-1,login}.md; sed -i 's/^# Login/# Sign in/' .transit/tasks/login.md; git commit -am Squash
      transit -C ../a sync
      """)
    #expect(try sandbox.converge("b", "a").map(\.displayId) == [1])
  }

  /// The rebase puts the squashed file beside the task's own, just as a copy would be.
  @Test func aFileThatTransitEditedAsTheTaskIsNoCopyAfterARebase() throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      cd a; transit add Login; transit comment 1 Seen
      cd ../b; git fetch ../a $BRANCH; git merge --squash FETCH_HEAD
      git mv .transit/tasks/{T-1,login}.md; git commit -m Squash; transit set 1 --name 'Sign in'
      transit -C ../a sync; git pull --rebase; git push
      """)
    #expect(try sandbox.converge("a", "b").numbered == ["1 Sign in"])
  }

  /// Both files change so much that git sees no move, and so the rebase stops at nothing.
  @Test func aMoveThatTransitCommittedWithAnEditIsNoCopyAfterARebaseOverAnotherMove() throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; \(Self.move); transit sync
      cd ../b; mv .transit/tasks/{T-1,sign-in}.md; seq -f 'Other words, part %g.' 60 | transit comment 1 -
      git pull --rebase; git push
      """)
    #expect(try sandbox.converge("b", "a").numbered == ["1 Login"])
    let task = try sandbox.task("1", in: "a")
    #expect(task.description?.hasPrefix("Step 1 of many.") == true && task.comments?.count == 1)
  }

  /// After the rebase, the two files have no version, name or comment in common.
  @Test func aTaskThatWasMovedAndRenamedInOneCommitIsNoCopyAfterARebaseOverAnotherMove() throws {
    let sandbox = try withLogin()
    try sandbox.run(
      """
      cd a; \(Self.move); transit sync
      cd ../b; mv .transit/tasks/{T-1,sign-in}.md
      seq -f 'Other words, part %g.' 60 | transit set 1 --name 'Sign in' --label ui -d -
      git pull --rebase; git push
      """)
    #expect(try sandbox.converge("b", "a").count == 1)
    let shown = try sandbox.run("transit -C a show 1")
    for kept in ["Login", "Sign in", "Step 60 of many.", "Other words, part 60."] {
      #expect(shown.contains(kept), "\(shown)")
    }
  }

  @Test func aCopyThatWasEditedWithGitAloneStaysACopy() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      """
      transit add Login; transit comment 1 Seen; cd .transit/tasks
      cp T-1.md new.md; git add .; git commit -m 'T-1: copy'
      sed -i s/Login/Copy/ new.md; git commit -am 'T-1: name the copy'; transit commit
      """)
    #expect(try sandbox.tasks().numbered == ["1 Login", "2 Copy"])
  }

  @Test(arguments: ["git pull --no-rebase --no-edit; transit commit", "transit sync"])
  func anOldVersionThatGitBringsToAMovedTasksPathDeletesNothing(merge: String) throws {
    let sandbox = try Sandbox.withClones("a", "b")
    try sandbox.run(
      """
      cd a; transit add Login; first=$(git rev-parse HEAD); transit comment 1 Seen; transit set 1 -m kept=yes; transit sync
      cd ../b; transit sync; transit set 1 -t bug; transit sync
      cd ../a; git mv .transit/tasks/{T-1,login}.md; git commit -m Move; git cherry-pick $first; \(merge)
      """)
    #expect(try sandbox.converge("a", "b").map(\.type) == ["bug"])
    let task = try sandbox.task("1", in: "b")
    #expect(task.comments?.map(\.content) == ["Seen"])
    #expect(task.metadata == ["kept": "yes"])
  }

  /// Both tasks were once called Login, which alone would say that the copy is a version of its original.
  @Test func aCopyThatTakesAnotherTasksPathStaysACopy() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      """
      transit add Login; transit add Login; cd .transit/tasks
      mv T-2.md second.md; sed s/Login/Copy/ T-1.md > T-2.md; git add .; git commit -m Shuffle; transit commit
      """)
    #expect(try sandbox.tasks().numbered == ["1 Login", "2 Login", "3 Copy"])
  }
}
