import Testing

/// A team's week on a real Gitea, where main takes only approved pull requests.
@Suite(.needsCondaPrograms) struct TeamTests {
  private static let checkouts = ["a", "b", "c", "agent1", "agent2"]

  @Test func threeClonesAndTwoWorktreesShareTasksWhileMainHoldsOnlyCode() throws {
    let sandbox = try Sandbox()
    let gitea = try Gitea(in: sandbox)
    try start(in: sandbox, on: gitea)

    // A bug that is filed on a branch outlives it, and everyone has it after one sync.
    try sandbox.run(
      """
      cd b; git switch -qc spike; transit add Crash -t bug; transit sync; git switch -q main; git branch -qD spike
      transit -C ../a sync; transit -C ../c sync
      """)
    for checkout in Self.checkouts { #expect(try sandbox.task("4", in: checkout).name == "Crash") }

    // A claim keeps others off a task until it is handed over.
    try sandbox.run(
      "transit -C agent1 claim 1 --as one; transit -C agent2 claim 2 --as two; transit -C b claim 3 --as b")
    #expect(try sandbox.attempt("transit -C c claim 3 --as c").status != 0)
    try sandbox.run(
      "cd b; transit comment 3 'Over to you'; transit release 3 --as b; transit sync; transit -C ../c claim 3 --as c"
    )
    #expect(try sandbox.task("3", in: "c").comments?.map(\.content) == ["Over to you"])

    let work = [("agent1", 1, "merge"), ("agent2", 2, "squash"), ("c", 3, "rebase")]
    let pullRequests = try work.map { checkout, task, style in
      // A squash keeps only the title, and the others keep the commit's message.
      let branch = try sandbox.run(
        """
        cd \(checkout); transit start \(task) --branch >&2; transit comment 4 'Seen from \(checkout)' >&2
        echo > \(checkout).txt; git add .; git commit -qm '\(style == "squash" ? "Work" : "Fixes T-\(task)")'
        git push --quiet origin HEAD; git branch --show-current
        """)
      return try gitea.openApprovedPullRequest(
        from: branch, titled: style == "squash" ? "Fixes T-\(task)" : "Work")
    }
    // Were these commits of the pull requests, they would dismiss the approvals.
    try sandbox.run(
      "for name in agent1 agent2 c; do (cd $name; transit move . ready-for-review; transit sync; git push -q origin HEAD); done"
    )
    for (pullRequest, (_, _, style)) in zip(pullRequests, work) { try gitea.merge(pullRequest, by: style) }

    try sandbox.run("for name in b c a; do transit -C $name sync; done")
    for checkout in Self.checkouts {
      #expect(
        try sandbox.tasks(in: checkout).filter { $0.status == "done" }.compactMap(\.displayId).sorted() == [
          1, 2, 3,
        ])
      #expect(try sandbox.task("4", in: checkout).comments?.count == 3)
    }
    #expect(try sandbox.run("transit -C a export --format json | grep -o 'Closed by commit' | wc -l") == "3")
    #expect(
      try sandbox.lines(
        "cd a; git pull --quiet; git log --full-history --no-merges --format=%s -- .transit; ls") == [
          "Keep the tasks on the branch transit/tasks", "agent1.txt", "agent2.txt", "c.txt", "code.txt",
        ])
  }

  @Test func aRuleForAllBranchesIsNamedAndOneForTheTasksLetsThemThrough() throws {
    let sandbox = try Sandbox()
    let gitea = try Gitea(in: sandbox)
    try start(in: sandbox, on: gitea)
    try gitea.call("POST", "repos/owner/code/branch_protections", ["rule_name": "**", "priority": 9])
    let refused = try sandbox.attempt("transit -C a done 1; transit -C a sync")
    #expect(refused.errors.contains("a rule on the host that allows pushes"), "\(refused.errors)")
    try gitea.call(
      "POST", "repos/owner/code/branch_protections",
      ["rule_name": "transit/tasks", "enable_push": true, "priority": 2])
    try sandbox.run("transit -C a sync; ! git -C a push origin --delete transit/tasks")

    // An edit in the browser is a commit like any other.
    try gitea.call(
      "POST", "repos/owner/code/contents/.transit/tasks/idea.md",
      ["branch": "transit/tasks", "content": try sandbox.run("echo '# From the web' | base64")])
    try sandbox.run("transit -C b sync")
    #expect(try sandbox.task("4", in: "b").name == "From the web")
    #expect(try sandbox.task("1", in: "b").status == "done")
  }

  @Test func theMarkerStopsARebaseOfTheTasksOntoTheCode() throws {
    let sandbox = try Sandbox()
    let gitea = try Gitea(in: sandbox)
    try start(in: sandbox, on: gitea)
    let pullRequest = try gitea.openApprovedPullRequest(from: "transit/tasks", titled: "By mistake")
    #expect(throws: Sandbox.Failure.self) { try gitea.call("POST", pullRequest + "/merge", ["Do": "rebase"]) }
    #expect(
      try sandbox.run("cd a; git pull --quiet; git ls-files | xargs")
        == ".transit/README.md .transit/config.yml code.txt")
  }

  private func start(in sandbox: Sandbox, on gitea: Gitea) throws {
    try sandbox.run(
      """
      git init --quiet a; cd a; echo 1 > code.txt; git add .; git commit --quiet -m Code; git remote add origin \(gitea.url)
      transit init --branch --project Website; git push --quiet --set-upstream origin main
      for name in Login Search Export; do transit add $name; done; transit sync
      git worktree add --quiet ../agent1; git worktree add --quiet ../agent2
      git clone --quiet \(gitea.url) ../b; git clone --quiet --single-branch \(gitea.url) ../c
      """)
    try gitea.call(
      "POST", "repos/owner/code/branch_protections",
      ["rule_name": "main", "required_approvals": 1, "dismiss_stale_approvals": true])
    #expect(
      try sandbox.attempt("cd a; git push origin $(git commit-tree -p main -m Direct main:):main").status != 0
    )
  }
}
