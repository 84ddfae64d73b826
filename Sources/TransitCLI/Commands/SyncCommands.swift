import TransitJSON
import TransitStore
import TransitSync

extension Command {
  static let sync = Command(
    name: "sync", group: .share, summary: "Exchange task changes with the remote",
    details: """
      Commits hand edits, fetches, merges by field, numbers provisional tasks, repairs duplicate numbers and pushes. \
      It follows git's settings for pulling and pushing, never forces, and never rewrites code or anything pushed. A conflict in code, or uncommitted changes in the way, stop it with nothing merged.
      """,
    options: [.withCode, .automatic, .claimsOnly], examples: ["transit sync", "transit sync --with-code"]
  ) { invocation, session in
    if invocation.has(.claimsOnly) {
      try session.tracker().exchangeClaims()
      return Output(json: [:], lines: ["The claims are up to date."])
    }
    return try sync(
      in: session, withCode: invocation.has(.withCode), automatically: invocation.has(.automatic))
  }

  static let status = Command(
    name: "status", group: .share, summary: "Show what is numbered, committed and pushed",
    details: "It uses no network, so it counts commits from the last fetch or push.",
    examples: ["transit status"]
  ) { _, session in
    let status = try SyncStatus(of: session.tracker())
    return Output(json: JSON(status), lines: SyncViews(session).lines(for: status))
  }

  static func sync(in session: Session, withCode: Bool = false, automatically: Bool = false) throws -> Output
  {
    // Not the session's tracker: its commits would start another sync.
    let sync = Sync(try Tracker(from: session.directory, environment: session.environment))
    sync.publishesCode = withCode
    sync.mayPrompt = session.console.isInteractive
    do {
      if automatically { try sync.runAutomatically() } else { try sync.run() }
    } catch {
      if !session.console.wantsJSON {
        try session.console.print(Output(json: .null, lines: SyncViews(session).progress(of: sync.report)))
      }
      throw error
    }
    return Output(json: JSON(sync.report), lines: SyncViews(session).lines(for: sync.report))
  }
}

extension Option {
  fileprivate static let withCode = Option(
    name: "with-code", help: "Also push commits that touch files outside .transit")
  fileprivate static let claimsOnly = Option(
    name: "claims", help: "Only exchange claims, and leave the branch alone")
  fileprivate static let automatic = Option(
    name: "automatic",
    help: "Sync as the auto setting does: leave uncommitted edits alone, and bring in no code")
}
