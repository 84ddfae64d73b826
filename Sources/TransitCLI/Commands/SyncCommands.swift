import TransitJSON
import TransitService
import TransitStore
import TransitSync

extension Command {
  static let sync = Command(
    name: "sync", group: .share, summary: "Exchange task changes with the remote",
    details: """
      Commits your hand edits, fetches, merges each task field by field, gives a number to each task that needs one, and \
      pushes. It follows git's settings for pulling and pushing. It never forces a push, and never rewrites code or a commit \
      that was pushed. If code conflicts, or uncommitted changes are in the way, it stops before merging anything.
      """,
    options: [.withCode, .automatic, .fetchOnly, .claimsOnly],
    examples: ["transit sync", "transit sync --with-code"]
  ) { invocation, session in
    if invocation.has(.claimsOnly) {
      try session.ask { $0.exchangeClaims() }
      return Output(json: [:], lines: ["The claims are up to date."])
    }
    var options = session.syncOptions
    options.publishesCode = invocation.has(.withCode)
    options.isAutomatic = invocation.has(.automatic) || invocation.has(.fetchOnly)
    if invocation.has(.fetchOnly) {
      guard !options.publishesCode else {
        throw invocation.misuse("--fetch and --with-code contradict each other.")
      }
      let report = try session.ask { $0.receive(options) }
      return Output(
        json: JSON(report), lines: SyncViews(session).progress(of: report) + ["Fetched \(report.upstream)."])
    }
    return try output(for: session.ask { $0.sync(options) }, in: session)
  }

  static let status = Command(
    name: "status", group: .share, summary: "Show what waits to be shared, and check the set-up",
    details: """
      Shows the remote, the next number, and what is not yet numbered, committed or pushed. It also names anything wrong \
      with this clone's merge driver, git identity, remote, counter, link or hook, and says how to fix it. It uses no \
      network, so it compares with the remote as of the last fetch or push.
      """,
    examples: ["transit status"]
  ) { _, session in
    let status = try session.ask { $0.syncStatus() }
    return Output(json: JSON(status), lines: StatusView(session).lines(for: status))
  }

  /// Of a sync that stopped, this prints how far it got, and throws its refusal.
  static func output(for attempt: SyncAttempt, in session: Session) throws -> Output {
    let views = SyncViews(session)
    if attempt.refusal != nil, !session.console.wantsJSON {
      try session.console.print(Output(json: .null, lines: views.progress(of: attempt.report)))
    }
    let report = try attempt.completed()
    return Output(json: JSON(report), lines: views.lines(for: report))
  }
}

extension Session {
  var syncOptions: Sync.Options {
    var options = Sync.Options()
    options.mayPrompt = console.isInteractive
    return options
  }
}

extension Option {
  fileprivate static let withCode = Option(
    name: "with-code", help: "Also push commits that touch files outside .transit")
  fileprivate static let fetchOnly = Option(
    name: "fetch", help: "Only bring in others' task changes, and push nothing")
  fileprivate static let claimsOnly = Option(
    name: "claims", help: "Only exchange claims, and leave the branch alone")
  fileprivate static let automatic = Option(
    name: "automatic",
    help: "Sync as the auto setting does: leave uncommitted edits alone, and bring in no code")
}
