import Testing
import TransitMCP

/// A sync pushes where `git push` would, or says why not.
@Suite struct PushingTests {
  /// Clone `a` has a new task, a second remote called `fork`, and some settings.
  private func prepared(_ settings: String) throws -> Sandbox {
    let sandbox = try Sandbox.withClones("a")
    try sandbox.run(
      "git clone --bare hub.git fork.git; cd a; git remote add fork ../fork.git; \(settings); transit add One"
    )
    return sandbox
  }

  private func refsWithTheTask(in sandbox: Sandbox) throws -> String {
    try sandbox.run(
      """
      for name in hub fork; do
        git -C $name.git for-each-ref --format="$name %(refname) %(subject)" | sed -n 's/ T-1: new.*//p'
      done
      """)
  }

  @Test(arguments: [
    ("git config remote.pushDefault fork", "fork refs/heads/main"),
    ("git config remote.pushDefault origin; git config branch.main.pushRemote fork", "fork refs/heads/main"),
    ("git config remote.origin.push 'refs/heads/*:refs/heads/sam/*'", "hub refs/heads/sam/main"),
    ("git config remote.origin.push HEAD", "hub refs/heads/main"),
    ("git switch --create topic origin/main; git config push.default current", "hub refs/heads/topic"),
    ("git switch --create topic origin/main; git config push.default upstream", "hub refs/heads/main"),
  ])
  func theBranchGoesWhereGitWouldSendIt(settings: String, place: String) throws {
    let sandbox = try prepared(settings)
    #expect(try sandbox.run("cd a; transit sync >&2; git push 2>&1") == "Everything up-to-date")
    #expect(try refsWithTheTask(in: sandbox) == place)
    #expect(try sandbox.run("git -C hub.git show refs/transit/counter:counter") == "2")
  }

  @Test(arguments: [
    ("remote.origin.push refs/heads/main:refs/for/main", "refs/for/main, which is not a branch"),
    ("remote.origin.push refs/heads/other", "leaves out main"),
    ("push.default nothing", "push.default is nothing"),
    ("remote.origin.mirror true", "mirrors every ref"),
    ("branch.main.pushRemote ../fork.git", "not a named remote"),
    ("branch.main.remote ../fork.git", "not a named remote"),
    ("--add branch.main.merge refs/heads/other", "a single branch"),
  ])
  func aPushThatIsNotToABranchIsRefused(setting: String, reason: String) throws {
    let sandbox = try prepared("git config \(setting)")
    let refusal = try sandbox.attempt("transit -C a sync --json")
    #expect(refusal.output.contains("SYNC_BLOCKED") && refusal.output.contains(reason), "\(refusal)")
    #expect(try refsWithTheTask(in: sandbox) == "")
  }

  @Test(
    arguments: ["git push -u origin topic", "git push origin topic"], ["true", "git config fetch.prune true"])
  func aDeletedBranchStaysDeleted(push: String, setting: String) throws {
    let sandbox = try prepared(
      "git switch --create topic; \(push); git -C ../hub.git branch -D topic; \(setting)")
    #expect(try sandbox.attempt("transit -C a sync").errors.contains("origin/topic no longer exists"))
    #expect(try refsWithTheTask(in: sandbox) == "")
  }

  @Test func aRemoteThatWasReplacedByAnEmptyOneGetsTheBranch() throws {
    let sandbox = try prepared("rm -rf ../hub.git; git init --bare ../hub.git")
    try sandbox.run("transit -C a sync")
    #expect(try refsWithTheTask(in: sandbox) == "hub refs/heads/main")
  }

  @Test func aSubmoduleIsCodeEvenWhereItIsIgnored() throws {
    let sandbox = try prepared(
      """
      git config diff.ignoreSubmodules all; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib
      git commit --allow-empty -m Library
      """)
    #expect(try sandbox.attempt("transit -C a sync --json").output.contains("UNPUBLISHED_CODE"))
  }

  @Test(arguments: [
    ("receivepack", "ERROR: Write access to repository not granted.", "REMOTE_REFUSED"),
    ("receivepack", "FATAL: W any tasks sam DENIED by fallthru", "REMOTE_REFUSED"),
    ("uploadpack", "ERROR: Repository not found.", "REMOTE_REFUSED"),
    ("uploadpack", "ssh: connect to host example.com port 22: Connection refused", "REMOTE_UNREACHABLE"),
    ("receivepack", "", "REMOTE_UNREACHABLE"),
  ])
  func aRefusalIsToldFromBeingOffline(service: String, message: String, code: String) throws {
    let sandbox = try prepared(
      "printf '#!/bin/sh\\necho \"\(message)\" >&2; exit 1\\n' > ~/server; chmod +x ~/server")
    let result = try sandbox.attempt(
      "git -C a config remote.origin.\(service) ~/server; transit -C a sync --json")
    #expect(result.output.contains(code) && (message.isEmpty || result.output.contains(message)), "\(result)")
  }

  @Test func aSyncInThePrePushHookDoesNotWaitForItself() throws {
    let sandbox = try prepared(
      "printf '#!/bin/sh\\ntransit sync\\n' > .git/hooks/pre-push; chmod +x .git/hooks/pre-push")
    try sandbox.run("timeout 60 transit -C a sync")
    #expect(try refsWithTheTask(in: sandbox) == "hub refs/heads/main")
  }

  @Test func aPartialClonesOwnFetchTimesOut() throws {
    let sandbox = try prepared("git -C ../hub.git config uploadpack.allowFilter true")
    let server = try Server("silent", in: sandbox)
    let result = try sandbox.attempt(
      """
      transit -C a start 1; transit -C a sync; git clone --filter=blob:none file://$PWD/hub.git b; cd b
      git remote set-url origin http://127.0.0.1:\(server.port)/hub.git; transit config timeout 0.5
      transit show 1 && timeout 60 transit log 1
      """)
    #expect(result.status == 1 && result.errors.contains("did not answer in time"), "\(result)")
    withExtendedLifetime(server) {}
  }
}
