import TransitJSON
import TransitModel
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
    let directory = Path.join(session.directory ?? ".", invocation.value(.newDirectory) ?? ".")
    let creation = try Tracker.create(
      in: directory, mayCommit: session.mayCommit, environment: session.environment)
    let tracker = creation.tracker
    let isGuided = session.console.isInteractive && creation.isNew
    var lines = try introduction(to: creation)
    if isGuided {
      try session.console.print(Output(json: .null, lines: lines + [""]))
      lines = []
    }
    let project = try firstProject(named: name, in: tracker, asking: isGuided ? session.console : nil)
    if isGuided { try offerAsHome(tracker, in: session) }
    lines += project.map { [$0.addedLine] } ?? []
    return Output(
      json: [
        "path": .string(tracker.folder.path), "created": .bool(creation.isNew),
        "project": project.map { JSON($0, activeCount: 0) } ?? .null,
      ], lines: lines + ["", Line("Next: ", .bold) + Line(try nextCommand(for: tracker))])
  }

  private static func introduction(to creation: Tracker.Creation) throws -> [Line] {
    let tracker = creation.tracker
    let place = tracker.environment.display(tracker.folder.path)
    guard creation.isNew else { return ["There is already a tracker in \(place)."] }
    return [
      "Started a tracker in \(place)\(creation.madeRepository ? ", in a new git repository" : "").",
      "Transit commits each change to the current branch, with only its own files.",
      try tracker.remoteName().map {
        "For each new number it pushes one ref to \($0), \(try tracker.counter().log.ref)."
      }
        ?? "Once there is a remote, it pushes one ref there for each new number.",
      "Only transit sync pushes your branch.",
    ]
  }

  private static func firstProject(named name: String?, in tracker: Tracker, asking console: Console?) throws
    -> Project?
  {
    let projects = try tracker.projects()
    if let name {
      if projects.all.contains(where: { $0.name.folded == name.folded }) { return nil }
      return try tracker.addProject(ProjectEdit(name: name, description: "Tasks for \(name)."))
    }
    guard let console, projects.all.isEmpty, try console.confirm("Create a first project?", default: true)
    else { return nil }
    var fields = ProjectEdit()
    try ProjectQuestions(console: console, projects: projects).complete(&fields)
    return try tracker.addProject(fields)
  }

  private static func offerAsHome(_ tracker: Tracker, in session: Session) throws {
    guard try tracker.settings()[.home] == nil,
      try session.console.confirm("Make this your home tracker, used outside any other?", default: false)
    else { return }
    try session.settingsEditor.set(.home, to: tracker.root)
  }

  private static func nextCommand(for tracker: Tracker) throws -> String {
    let isHere = Path.relative(tracker.environment.workingDirectory, to: tracker.root) != nil
    let command =
      try tracker.projects().all.isEmpty
      ? #"transit project add NAME -d "What it is for""# : "transit add Your first task"
    return (isHere ? "" : "cd \(tracker.environment.display(tracker.root).shellWord) && ") + command
  }
}

extension Operand {
  fileprivate static let newDirectory = Operand(name: "DIR", isRequired: false)
}

extension Option {
  fileprivate static let firstProject = Option(name: "project", value: "NAME", help: "Create a first project")
}
