import TransitBase
import TransitBridge
import TransitJSON
import TransitModel
import TransitTerminal

extension Command {
  static let bridgeAdd = Command(
    name: "bridge add", group: .bridges, summary: "Connect this clone to a repository's issues",
    details: """
      A bridge keeps tasks in step with a repository's issues. Give github and OWNER/REPO, or gitea (also \
      for Forgejo) and the repository's web address. Nothing is fetched or sent until you run 'transit \
      bridge sync'. Transit never stores the token, but reads it from GH_TOKEN, GITHUB_TOKEN, 'gh auth \
      token', GITEA_TOKEN or git's credential helper.
      """,
    operands: [.host, .repository], options: [.api, .projectForIssues],
    examples: [
      "transit bridge add github acme/shop",
      "transit bridge add gitea https://codeberg.org/acme/shop -p website",
    ]
  ) { invocation, session in
    let kind = try Bridge.Kind(spelled: invocation.required(.host))
    let project = invocation.value(.projectForIssues).map(ProjectReference.abbreviated)
    let bridge = try session.ask {
      $0.addBridge(kind, to: invocation.required(.repository), api: invocation.value(.api), project: project)
    }
    let added: Line =
      "Added the bridge to " + Line(bridge.name, .bold) + ", for the project \(bridge.project)."
    return Output(json: JSON(bridge), lines: [added, "Bring in its issues: \(Action.syncBridge.shellWords)"])
  }

  static let bridgeList = Command(
    name: "bridge list", group: .bridges, summary: "List this clone's bridges",
    examples: ["transit bridge list"]
  ) { _, session in
    let bridges = try session.ask { $0.bridges() }
    if bridges.isEmpty {
      session.console.advise("There is no bridge yet. Add one: " + Action.addBridge.shellWords)
    }
    let rows = bridges.map {
      [Line($0.name, .bold), Line($0.kind.rawValue), Line($0.project), Line($0.apiURL, .dim)]
    }
    return Output(
      json: .array(bridges.map { JSON($0) }),
      lines: Table.lines(rows, width: session.console.width, flexible: 3))
  }

  static let bridgeRemove = Command(
    name: "bridge remove", group: .bridges, summary: "Disconnect this clone from a repository's issues",
    details: "The tasks stay, with their links, so adding the bridge again continues where it stopped.",
    operands: [.bridge], examples: ["transit bridge remove acme/shop"]
  ) { invocation, session in
    let name = try session.ask { $0.removeBridge(named: invocation.value(.bridge)) }
    return Output(json: ["name": .string(name)], lines: ["Removed the bridge to " + Line(name, .bold) + "."])
  }

  static let bridgeSync = Command(
    name: "bridge sync", group: .bridges, summary: "Bring in issues, and exchange changes with them",
    details: """
      Every issue becomes a task. Changes to the name, description, state, labels, assignee, milestone and \
      comments then go both ways. If both sides changed the same field, the issue's value wins, and the \
      task's value is kept in a comment. This command never opens an issue; 'transit bridge publish' does.
      """,
    operands: [.bridge], options: [.dryRun, .pullOnly, .allIssues],
    examples: ["transit bridge sync", "transit bridge sync --dry-run"]
  ) { invocation, session in
    var options = Bridging.Options()
    options.isDryRun = invocation.has(.dryRun)
    options.onlyPulls = invocation.has(.pullOnly)
    options.readsAll = invocation.has(.allIssues)
    let reports = try session.ask { $0.syncBridges(named: invocation.value(.bridge), options) }
    return try output(for: reports, json: .array(reports.map { JSON($0) }), in: session)
  }

  static let bridgePublish = Command(
    name: "bridge publish", group: .bridges, summary: "Open an issue for each task that you name",
    details: """
      Anyone who can read the issues can then read the task's name, its description and its later comments. \
      Earlier comments are never sent. If the task already has an issue, this sends again any change that \
      the host did not accept.
      """,
    operands: [.tasks], options: [.dryRun, .targetBridge],
    examples: ["transit bridge publish 42 --dry-run", "transit bridge publish 42 43"]
  ) { invocation, session in
    let report = try session.ask {
      $0.publish(
        try invocation.tasks(), to: invocation.value(.targetBridge), isDryRun: invocation.has(.dryRun))
    }
    return try output(for: [report], json: JSON(report), in: session)
  }

  /// Of a run that stopped, this prints how far it got, and throws its refusal.
  private static func output(for reports: [BridgeReport], json: JSON, in session: Session) throws -> Output {
    var output = Output(json: json, lines: reports.map(BridgeView(session).lines).spaced)
    let refusals = reports.compactMap(\.refusal)
    if let last = refusals.last {
      if !session.console.wantsJSON { try session.console.print(output) }
      for other in refusals.dropLast() { session.console.warn(other.message) }
      throw last
    }
    if reports.contains(where: { $0.failureCount > 0 }) { output.status = 1 }
    return output
  }
}

extension Operand {
  fileprivate static let host = Operand(
    name: "HOST", choices: Bridge.Kind.names + Bridge.Kind.synonyms.keys.sorted())
  fileprivate static let repository = Operand(name: "REPOSITORY")
  fileprivate static let bridge = Operand(name: "BRIDGE", isRequired: false)
}

extension Option {
  fileprivate static let api = Option(
    name: "api", value: "URL", help: "The API's address, such as https://HOST/api/v3 for a self-hosted GitHub"
  )
  fileprivate static let projectForIssues = Option(
    name: "project", letter: "p", value: "PROJECT", help: "The project that the issues' tasks go to")
  fileprivate static let pullOnly = Option(name: "pull-only", help: "Change nothing on the host")
  fileprivate static let allIssues = Option(
    name: "all", help: "Read every issue again, to find those that were deleted or moved")
  fileprivate static let targetBridge = Option(
    name: "to", value: "BRIDGE", help: "The bridge to use, if there are several")
}
