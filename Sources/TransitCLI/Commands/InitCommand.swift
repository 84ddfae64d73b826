import TransitBase
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitSystem
import TransitTerminal

extension Command {
  static let initialize = Command(
    name: "init", group: .setUp, summary: "Start a tracker, and a git repository if there is none",
    details:
      "On a terminal it offers to create a first project and to make this your home tracker. Running it again is harmless.",
    operands: [.newDirectory], options: [.firstProject, .noCommit],
    examples: ["transit init", "transit init ~/tasks --project Personal"]
  ) { invocation, session in
    let name = try invocation.value(.firstProject).map { try Valid.name($0, of: "project") }
    let directory = Path.join(invocation.value(.directory) ?? ".", invocation.value(.newDirectory) ?? ".")
    let tracker = try session.ask { $0.startTracker(in: directory) }
    session.client.service.directory = tracker.root
    let isGuided = session.console.isInteractive && tracker.isNew
    var lines = try introduction(to: tracker, in: session)
    if isGuided {
      try session.console.print(Output(json: .null, lines: lines + [""]))
      lines = []
    }
    let project = try firstProject(named: name, asking: isGuided, in: session)
    if isGuided { try offerAsHome(tracker, in: session) }
    lines += project.map { [$0.addedLine] } ?? []
    let next = try nextCommand(for: tracker, in: session)
    return Output(
      json: [
        "path": .string(tracker.folder), "created": .bool(tracker.isNew),
        "project": project.map { JSON($0, activeCount: 0) } ?? .null,
      ], lines: lines + ["", Line("Next: ", .bold) + Line(next)])
  }

  private static func introduction(to tracker: StartedTracker, in session: Session) throws -> [Line] {
    let place = session.environment.display(tracker.folder)
    guard tracker.isNew else { return ["There is already a tracker in \(place)."] }
    return [
      "Started a tracker in \(place)\(tracker.madeRepository ? ", in a new git repository" : "").",
      "Transit commits each change to the current branch, with only its own files.",
      tracker.counter.map { "For each new number it pushes one ref to \($0.remote), \($0.ref)." }
        ?? "Once there is a remote, it pushes one ref there for each new number.",
      try session.ask { $0.settings() }[.sync] == SyncMode.auto.rawValue
        ? "Sync is set to auto, so it also pushes your branch after each change, but never code."
        : "Only transit sync pushes your branch.",
    ]
  }

  private static func firstProject(named name: String?, asking: Bool, in session: Session) throws -> Project?
  {
    let projects = try session.ask { $0.projects() }
    if let name {
      if projects.all.contains(where: { $0.name.folded == name.folded }) { return nil }
      return try session.ask { $0.addProject(ProjectEdit(name: name, description: "Tasks for \(name).")) }
    }
    guard asking, projects.all.isEmpty, try session.console.confirm("Create a first project?", default: true)
    else { return nil }
    var fields = ProjectEdit()
    try ProjectQuestions(console: session.console, projects: projects).complete(&fields)
    return try session.ask { $0.addProject(fields) }
  }

  private static func offerAsHome(_ tracker: StartedTracker, in session: Session) throws {
    guard try session.ask({ $0.settings() })[.home] == nil,
      try session.console.confirm("Make this your home tracker, used outside any other?", default: false)
    else { return }
    _ = try session.ask { $0.changeSetting(.home, to: tracker.root) }
  }

  private static func nextCommand(for tracker: StartedTracker, in session: Session) throws -> String {
    let isHere = Path.relative(session.environment.workingDirectory, to: tracker.root) != nil
    let hasProject = try !session.ask { $0.projects() }.all.isEmpty
    let command = hasProject ? "transit add Your first task" : Action.addProject.shellWords
    return (isHere ? "" : "cd \(session.environment.display(tracker.root).shellWord) && ") + command
  }
}

extension Operand {
  fileprivate static let newDirectory = Operand(name: "DIR", isRequired: false)
}

extension Option {
  fileprivate static let firstProject = Option(name: "project", value: "NAME", help: "Create a first project")
}
