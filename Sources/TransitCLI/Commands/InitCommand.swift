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
    details: """
      Makes a tracker in DIR, or in the working directory. By default the tasks are committed to the current branch, which \
      suits a repository that holds only tasks. In a repository with code, use --branch: the tasks then have a branch of \
      their own, which every branch and worktree shares. If the remote already has that branch, this joins it.

      On a terminal, it asks where the tasks should go, unless an option says so. It offers to create a first project, and \
      then to make this your home tracker or, with --branch, to sync automatically. Running it again is harmless.
      """,
    operands: [.newDirectory], options: [.ownBranch, .inTree, .firstProject, .noCommit],
    examples: ["transit init", "transit init --branch", "transit init ~/tasks --project Personal"]
  ) { invocation, session in
    let name = try invocation.value(.firstProject).map { try Valid.name($0, of: "project") }
    let directory = Path.join(invocation.value(.directory) ?? ".", invocation.value(.newDirectory) ?? ".")
    let placement = try placement(in: directory, chosenBy: invocation, session)
    let tracker = try session.ask { $0.startTracker(in: directory, placed: placement) }
    session.client.service.directory = tracker.root
    let isGuided = session.console.isInteractive && tracker.outcome != .found
    let project = try firstProject(named: name, asking: isGuided, in: session)
    if isGuided, tracker.branch == nil { try offerAsHome(tracker, in: session) }
    if isGuided, tracker.branch != nil { try offerAutomaticSync(in: session) }
    let view = InitView(
      tracker: tracker, newProject: project, hasProjects: try !session.ask { $0.projects() }.all.isEmpty,
      settings: try session.ask { $0.settings() }, environment: session.environment)
    return Output(
      json: [
        "path": .string(tracker.folder), "created": .bool(tracker.outcome == .started),
        "placement": .string((tracker.branch == nil ? Placement.tree : .branch).rawValue),
        "project": project.map { JSON($0, activeCount: 0) } ?? .null,
      ], lines: try view.lines(width: session.console.width))
  }

  private static func placement(in directory: String, chosenBy invocation: Invocation, _ session: Session)
    throws -> Placement
  {
    if invocation.has(.ownBranch), invocation.has(.inTree) {
      throw invocation.misuse("--branch and --tree contradict each other.")
    }
    if invocation.has(.ownBranch) { return .branch }
    guard !invocation.has(.inTree), session.console.isInteractive,
      try session.ask({ $0.hasChoiceOfPlacement(in: directory) })
    else { return .tree }
    session.console.tell([
      "This repository holds code. Tasks can be committed with the code, or have a branch of their own.",
      "On their own branch, they stay out of pull requests, and every branch and worktree sees the same list.",
    ])
    return try session.console.confirm("Keep the tasks on their own branch (recommended)?", default: true)
      ? .branch : .tree
  }

  private static func offerAutomaticSync(in session: Session) throws {
    guard try session.ask({ $0.settings() }).syncMode() == .manual,
      try session.console.confirm("Sync the tasks automatically, in the background?", default: true)
    else { return }
    _ = try session.ask { $0.changeSetting(.sync, to: SyncMode.auto.rawValue) }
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
      try session.console.confirm(
        "Make this your home tracker, which Transit uses in any folder that has none?", default: false)
    else { return }
    _ = try session.ask { $0.changeSetting(.home, to: tracker.root) }
  }
}

extension Operand {
  fileprivate static let newDirectory = Operand(name: "DIR", isRequired: false)
}

extension Option {
  fileprivate static let ownBranch = Option(
    name: "branch", help: "Keep the tasks on a branch of their own, transit/tasks")
  fileprivate static let inTree = Option(name: "tree", help: "Commit the tasks to the current branch")
  fileprivate static let firstProject = Option(name: "project", value: "NAME", help: "Create a first project")
}
