import Testing

/// Whatever a migration cannot take along stays where it is, and is named.
@Suite struct LeftBehindTests {
  @Test func aMarkerThatWasBrokenForAWhileIsNoTracker() throws {
    let sandbox = try Sandbox.withTaskBranch()
    let output = try sandbox.run(
      """
      cd a; git rev-parse transit/tasks > ../tip; echo 'format: [' > .transit/config.yml; git commit -qam Break
      git revert --no-edit HEAD >&2; transit migrate --to-branch; git rev-parse transit/tasks | diff ../tip -
      """)
    #expect(output.contains("no task edits are left to merge"))
  }

  @Test func aBranchOfCodeMayBeNamedLikeTransitsOwn() throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run(
      """
      (cd a; transit migrate --to-branch; transit sync)
      cd b; git switch -qc transit/migrate; transit done 1; transit migrate --to-branch
      """)
    #expect(try sandbox.task("1", in: "b").status == "done")
  }

  @Test func aTaskThatABranchDeletedKeepsItsAttachment() throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run(
      """
      cd a; echo Picture > .transit/tasks/shot.png; transit set 1 -d '![](shot.png)'
      git switch -qc deleting; git rm -q .transit/tasks/{T-1.md,shot.png}; git commit -qm Delete; git switch -q main
      transit migrate --to-branch
      """)
    #expect(try sandbox.run("git -C a show transit/tasks:.transit/tasks/shot.png") == "Picture")
  }

  @Test(arguments: ["list", "sync"]) func theFirstCommandAfterTheMoveNamesOwnEdits(command: String) throws {
    let result = try Sandbox.withTasksInTree().attempt(
      """
      (cd a; transit migrate --to-branch; transit sync; git push --quiet) >/dev/null 2>&1
      cd b; git switch -qc mine; transit done 1; git switch -q main; git pull --quiet; transit \(command)
      """)
    #expect(result.errors.contains("some edits in this clone were left behind"), "\(result.errors)")
  }

  @Test func newFilesBesideTheMarkerAreTakenAlongUnlessTheirNameIsTaken() throws {
    let sandbox = try Sandbox.withTaskBranch()
    let result = try sandbox.attempt(
      """
      cd a; mkdir .transit/tasks; echo '# Clash' > .transit/tasks/T-1.md; echo Picture > .transit/tasks/shot.png
      printf '# Staged\\n![](shot.png)\\n' > .transit/tasks/idea.md; git add .transit/tasks/idea.md
      transit migrate --to-branch
      """)
    #expect(result.errors.contains("T-1.md stays where it is"), "\(result.errors)")
    #expect(result.output.contains("idea.md") && !result.output.contains("T-1.md"))
    #expect(try sandbox.run("git -C a status --porcelain -uall") == "?? .transit/tasks/T-1.md")
    #expect(try sandbox.run("git -C a show transit/tasks:.transit/tasks/shot.png") == "Picture")
  }

  @Test func aBranchThatCannotBeMergedIsNamedAsLeftOut() throws {
    let result = try Sandbox.withTasksInTree().attempt(
      """
      (cd b; git switch -qc topic; echo 'Theirs' > .transit/notes.txt; git add .; git commit -qm Notes; git push -q origin topic)
      cd a; transit migrate --to-branch >&2; echo Ours > .transit/live/notes.txt
      git -C .transit/live add .; git -C .transit/live commit -qm Notes; git fetch --quiet; transit migrate --to-branch
      """)
    #expect(result.status == 1 && result.output.contains("Left out:\n  origin/topic"), "\(result.output)")
    #expect(result.errors.contains("Make those edits again by hand"))
  }

  @Test func aFileThatWasNeverCommittedIsNamedEitherWay() throws {
    let sandbox = try Sandbox.withTasksInTree()
    let there = try sandbox.attempt("cd a; echo Scrap > .transit/scrap.txt; transit migrate --to-branch")
    #expect(there.errors.contains("never committed: '.transit/scrap.txt"), "\(there.errors)")
    let back = try sandbox.attempt("cd a; mv .transit/scrap.txt .transit/live/; transit migrate --to-tree")
    #expect(back.errors.contains("never committed: '.git/transit/tree/.transit/scrap.txt"), "\(back.errors)")
  }

  @Test func aDraftOnTheRetiredBranchIsALateEdit() throws {
    let sandbox = try Sandbox.withTaskBranch()
    try sandbox.run(
      """
      cd a; file=$(transit path 1); transit migrate --to-tree; echo Draft >> "$file"
      transit status | grep "not committed: '.git/"
      transit status | grep 'migrate --to-tree'; transit migrate --to-tree
      """)
    #expect(try sandbox.task("1", in: "a").description == "Draft")
  }

  @Test func aMoveBackLeavesNoLateEditsOfItsOwnAndCanBeReversed() throws {
    let sandbox = try Sandbox.withTaskBranch(clones: "b")
    try sandbox.run(
      """
      cd a; echo 2 > code.txt; git commit -qam 'Fixes T-1'; git push --quiet; transit migrate --to-tree
      transit status --json | grep '"lateEdits":\\[\\]'
      """)
    #expect(try sandbox.task("1", in: "a").status == "done")
    #expect(try sandbox.attempt("cd b; git fetch --quiet; transit list").errors.contains("has moved back"))
    try sandbox.run(
      "cd a; transit add Second; transit migrate --to-branch; transit sync; transit -C ../b sync")
    #expect(try sandbox.task("2", in: "b").name == "Second")
  }

  @Test func aFixThatLandedJustBeforeTheMoveStillCloses() throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run(
      """
      cd a; at 2026-01-02T10:00; echo 'close-on-merge: true' >> .transit/config.yml; transit sync
      at 2026-01-03T10:00; (cd ../b; git pull -q; echo 3 > code.txt; git commit -qam 'Fixes T-1'; git push -q)
      git pull --quiet; transit migrate --to-branch; transit sync
      """)
    #expect(try sandbox.task("1", in: "a").status == "done")
  }

  @Test func aMarkerThatAMergeBringsBackCostsNoTask() throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run(
      """
      cd a; git switch -qc topic; git commit -q --allow-empty -m Work; git switch -q main; transit migrate --to-branch
      git switch -q topic; transit migrate --to-branch; git switch -q main; transit migrate --to-tree
      transit add Third; git merge --no-edit topic; grep branch .transit/config.yml; transit migrate --to-tree
      """)
    #expect(try sandbox.tasks(in: "a").numbered.sorted() == ["1 First", "2 Second", "3 Third"])
    #expect(try sandbox.run("cat a/.transit/config.yml") == "format: 1")
  }

  @Test func aStashedEditJoinsItsTask() throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run(
      """
      cd a; sed -i s/First/Renamed/ .transit/tasks/T-1.md; git stash --quiet; transit migrate --to-branch; transit done 1
      ! git stash pop; transit migrate --to-branch
      """)
    #expect(
      try sandbox.tasks(in: "a").map { "\($0.name) \($0.status)" }.sorted() == [
        "Renamed done", "Second idea",
      ])
    #expect(try sandbox.run("git -C a status --porcelain") == "")
  }

  @Test func aDraftInAnotherWorktreeIsNamed() throws {
    let result = try Sandbox.withTasksInTree().attempt(
      "cd a; git worktree add --quiet ../other; echo Draft >> ../other/.transit/tasks/T-1.md; transit migrate --to-branch --dry-run"
    )
    #expect(result.errors.contains("work/other has task edits that are not committed"), "\(result.errors)")
  }

  @Test func aFilterThatWouldNotMoveWithTheTasksIsRefused() throws {
    let result = try Sandbox.withTasksInTree().attempt(
      """
      cd a; git config filter.same.clean cat; git config filter.same.smudge cat; echo '*.md filter=same' > .gitattributes
      transit migrate --to-branch
      """)
    #expect(
      result.status == 1 && result.errors.contains("Copy that rule to .transit/.gitattributes"),
      "\(result.errors)")
  }
}
