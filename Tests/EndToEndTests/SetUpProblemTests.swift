import Testing

@Suite struct SetUpProblemTests {
  private struct Status: Decodable {
    struct Problem: Decodable {
      let subject: String
      let hint: String
    }

    let problems: [Problem]
  }

  private func problems(in sandbox: Sandbox) throws -> [Status.Problem] {
    try sandbox.json("cd a; transit status --json", as: Status.self).problems
  }

  @Test func aSoundCloneHasNoneInEitherPlacement() throws {
    for sandbox in try [Sandbox.withTasksInTree(), Sandbox.withTaskBranch(clones: "b")] {
      try sandbox.run("cd a; transit hooks install")
      #expect(try problems(in: sandbox).isEmpty)
      #expect(try sandbox.lines("cd b; transit status").last == "Set-up       no problems")
    }
  }

  @Test func hooksThatAreTurnedOffAreNone() throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run("cd a; transit hooks install; git config core.hooksPath /dev/null")
    #expect(try problems(in: sandbox).isEmpty)
  }

  @Test func addWarnsOfARemoteThatItPassesOverUntilOneIsChosen() throws {
    let sandbox = try Sandbox.withTasksInTree()
    let warned = try sandbox.attempt(
      "cd a; git remote rename origin host; git switch -qc topic; transit add Third")
    #expect(warned.errors.hasPrefix("warning: No remote is called origin"))
    #expect(try sandbox.attempt("cd a; transit config remote none; transit add Fourth").errors == "")
  }

  @Test(arguments: [
    ("driver", "git config merge.transit.driver true"),
    (
      "driver",
      "git config merge.transit.driver 'for transit in /gone/transit transit; do merge-driver; done'"
    ),
    ("driver", "git config merge.transit.driver '/gone/transit merge-driver %O %A %B %P'"),
    ("driver", "git config --remove-section merge.transit; git config --global merge.transit.driver true"),
    ("identity", "git config --global --remove-section user; git config --global user.useConfigOnly true"),
    (
      "remote",
      "git remote rename origin host; git branch --unset-upstream; git update-ref -d refs/transit/counter"
    ),
    ("remote", "git config transit.remote gone"),
    ("remote", "git switch --quiet --create other --track origin/main"),
    ("counter", ": > .git/refs/transit/counter"),
    ("counter", "touch .git/refs/transit/counter.lock"),
    ("counter", "transit config remote none; transit add Local; transit config remote --unset"),
    ("counter", "sed -i 's/^id: T-2/id: T-1/' .transit/tasks/T-2.md; git commit -am Slip"),
    ("hooks", "transit hooks install; mv .git/hooks .git/transit/hooks"),
    ("hooks", "transit hooks install; chmod -x .git/hooks/pre-commit"),
    ("hooks", "transit hooks install; git config core.hooksPath .husky"),
  ])
  func eachIsNamedAndTheCommandInItsHintFixesIt(subject: String, damage: String) throws {
    let sandbox = try Sandbox.withTasksInTree()
    try sandbox.run("cd a; \(damage)")
    let found = try problems(in: sandbox)
    try #require(found.map(\.subject) == [subject])
    let command = try #require(found[0].hint.firstMatch(of: /: ((?:git|transit|rm) .*?)(?:\. To |$)/)).1
    try sandbox.run("cd a; \(command)")
    #expect(try problems(in: sandbox).isEmpty)
  }

  @Test(arguments: [
    ("driver", "echo '*.md merge=union' > .git/info/attributes", "rm .git/info/attributes"),
    ("driver", "git config --remove-section merge.transit; touch .git/config.lock", "rm .git/config.lock"),
    ("link", "rm .transit/live; mkdir .transit/live", "rmdir .transit/live"),
  ])
  func eachThatNeedsAnEditIsNamedUntilItIsMade(subject: String, damage: String, repair: String) throws {
    let sandbox = try subject == "link" ? Sandbox.withTaskBranch() : Sandbox.withTasksInTree()
    try sandbox.run("cd a; \(damage)")
    #expect(try problems(in: sandbox).map(\.subject) == [subject])
    try sandbox.run("cd a; \(repair)")
    #expect(try problems(in: sandbox).isEmpty)
  }
}
