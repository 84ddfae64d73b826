import Testing
import TransitSystem

/// A write does what `git commit` would, or says why not.
@Suite struct CommittingTests {
  @Test func aMessageIsReadableWhateverTheCommitEncoding() throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      "git config i18n.commitEncoding ISO-8859-1; git config core.sharedRepository group; transit add Café")
    #expect(try sandbox.run("git log -1 --encoding=UTF-8 --format=%s") == "T-1: new feature: Café")
  }

  @Test(arguments: [".git/info/exclude", ".gitignore"]) func whatGitIgnoresIsNotCommitted(rules: String)
    throws
  {
    let sandbox = try Sandbox()
    let result = try sandbox.attempt(
      """
      git init -q; git commit -q --allow-empty -m Code; echo .transit > \(rules)
      transit init --project Private; transit add One; transit add Two; transit start 1; transit commit
      """)
    #expect(result.status == 0 && result.errors.contains("git ignores '.transit/tasks/T-1.md'"))
    #expect(try sandbox.run("git ls-files; git log --format=%s") == "Code")
    #expect(try sandbox.tasks().numbered == ["1 One", "2 Two"])
  }

  @Test(arguments: [
    "git -c protocol.file.allow=always submodule add ../tasks .transit", "git clone ../tasks .transit",
    "git fetch ../tasks main:tasks; git worktree add .transit tasks",
  ])
  func aRepositoryAtTheTrackersFolderIsReadButNotWritten(placement: String) throws {
    let sandbox = try Sandbox()
    try sandbox.run(
      """
      transit init seed --project Website; transit -C seed add One; cp -R seed/.transit tasks
      cd tasks; git init; git add .; git commit -m Tasks
      git init ../code; cd ../code; git commit --allow-empty -m Code; \(placement)
      """)
    let refusal = try sandbox.attempt("transit -C code add Two")
    #expect(refusal.status == 1 && refusal.errors.contains("a separate repository, submodule or worktree"))
    #expect(try sandbox.run("git -C code/.transit status --porcelain; git -C code log --format=%s") == "Code")
    #expect(try sandbox.tasks(in: "code").numbered == ["1 One"])
  }

  @Test func aWriteOnADetachedHeadWarnsInAPipeToo() throws {
    #expect(
      try Sandbox.withTracker().attempt("git switch -q --detach; transit add One").errors.contains(
        "is on no branch"))
  }

  @Test(
    arguments: ["pre-commit", "commit-msg", "post-commit"],
    ["git add code; git commit", "git commit -a", "git commit code"])
  func aWriteFromAHookLetsTheCommitThrough(hook: String, commit: String) throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      """
      transit add One; touch code; git add code; git commit -m First; echo 1 > code
      printf '#!/bin/sh\\ntransit comment 1 Checked\\n' > .git/hooks/\(hook); chmod +x .git/hooks/\(hook)
      \(commit) -m Second
      """)
    #expect(try sandbox.run("git show HEAD:code") == "1")
    #expect(try sandbox.task("1").comments?.map(\.content) == ["Checked"])
    #expect(
      try sandbox.run("git status --porcelain") == (hook == "post-commit" ? "" : " M .transit/tasks/T-1.md"))
  }

  @Test(
    .enabled(if: Path.exists("/proc/self"), "needs /proc"),
    arguments: [
      ("pre-commit", "commit --amend -m Better"), ("pre-commit", "commit --allow-empty -m Empty"),

      ("post-merge", "merge --no-edit side"),
    ])
  func aWriteFromAnyHookIsKept(hook: String, command: String) throws {
    let sandbox = try Sandbox.withTracker()
    try sandbox.run(
      """
      transit add One; git switch --create side; touch other; git add other; git commit -m Side; git switch main
      touch code; git add code; git commit -m First
      printf '#!/bin/sh\\ntransit comment 1 Checked\\n' > .git/hooks/\(hook); chmod +x .git/hooks/\(hook)
      git \(command)
      """)
    #expect(try sandbox.task("1").comments?.map(\.content) == ["Checked"])
  }

  @Test(.enabled(if: Path.exists("/proc/self"), "needs /proc")) func anEditFromThePreRebaseHookIsRefused()
    throws
  {
    let result = try Sandbox.withTracker().attempt(
      """
      transit add One; git branch side HEAD~; git switch side; git commit --allow-empty -m Side; git switch main
      printf '#!/bin/sh\\ntransit comment 1 Checked; true\\n' > .git/hooks/pre-rebase; chmod +x .git/hooks/pre-rebase
      git rebase side
      """)
    #expect(result.status == 0 && result.errors.contains("A git rebase is in progress"))
  }

  @Test(.needsCondaPrograms, arguments: ["cherry-pick other", "revert HEAD~"])
  func aReftableRepositoryShowsThatGitIsBusy(command: String) throws {
    let refusal = try Sandbox().attempt(
      """
      \(CondaPrograms.onPath); git init --ref-format=reftable; transit init --project Website; transit add One
      edit() { echo $1 > code; git add code; git commit -m $1; }
      edit base; git switch --create other; edit theirs; git switch main; edit first; edit second; git \(command)
      transit comment 1 Late --json
      """)
    #expect(refusal.output.contains("REPOSITORY_BUSY"))
  }

  @Test(.needsCondaPrograms) func jujutsuRecordsTheChangeItself() throws {
    let sandbox = try Sandbox.withClones("a")
    let result = try sandbox.attempt(
      """
      \(CondaPrograms.onPath); export JJ_USER=Tester JJ_EMAIL=tester@example.com; cd a
      { jj git init --colocate; jj describe -m Work; jj new -m Mine; transit add One; transit sync; } >&2
      jj log --no-graph -r 'main..@' -T 'description'; jj diff --name-only
      """)
    #expect(result.output == "Mine\nWork\n.transit/tasks/T-1.md\n")
    #expect(result.errors.contains("jj records it") && result.errors.contains("jj git push"))
  }
}
