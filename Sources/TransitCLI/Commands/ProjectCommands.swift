import TransitBase
import TransitJSON
import TransitModel
import TransitStore
import TransitTerminal
import TransitViews

extension Command {
  static let projectAdd = Command(
    name: "project add", group: .projects, summary: "Create a project",
    details: """
      Give a name, and a description with -d. On a terminal, Transit asks for whatever is missing. The \
      colour defaults to an unused one. --here creates a project for the repository that you are in and \
      needs no other argument; 'transit show --history' can then find that repository's commits from \
      anywhere.
      """,
    operands: [.projectName], options: [.description, .color, .repository, .here, .noCommit],
    examples: [
      "transit -C ~/tasks project add --here",
      #"transit project add Website -d "The public site""#,
      #"transit project add API -d "The back end" --color teal --repo git@example.com:team/api.git"#,
    ]
  ) { invocation, session in
    let place = try invocation.codePlace(in: session)
    var fields = try invocation.projectEdit(session.console, at: place)
    let words = invocation.values(.projectName)
    fields.name = words.isEmpty ? place?.name : words.joined(separator: " ")
    if let place {
      if words.isEmpty,
        let owner = try session.ask({ $0.projects() }).owner(ofRemotes: [place.remoteURL].compactMap { $0 })
      {
        throw TransitError(
          .duplicateProject, "This repository already belongs to the project \(owner.name.quoted).",
          remedy: "To record that the project's code is in this folder: \(.placeProject(owner.key))")
      }
      fields.description = fields.description ?? "The code of \(place.name)"
    } else if session.console.isInteractive {
      let projects = try session.ask { $0.projects() }
      try ProjectQuestions(console: session.console, projects: projects).complete(&fields)
    } else if fields.name == nil {
      throw invocation.misuse("NAME is missing.")
    } else if fields.description == nil {
      throw TransitError(
        .invalidInput, "A project needs a description.", remedy: #"Add -d "What it is for"."#)
    }
    let project = try session.ask { $0.addProject(fields) }
    let notes = try remember(place, for: project, in: session)
    return Output(json: JSON(project, activeCount: 0), lines: [project.addedLine] + notes)
  }

  static let projectList = Command(
    name: "project list", group: .projects, summary: "List the projects", options: [.archivedToo],
    examples: ["transit project list", "transit project list --all --json"]
  ) { invocation, session in
    let all = try session.ask { $0.projectList(includingArchived: true) }
    let listed = all.filter { invocation.has(.archivedToo) || !$0.project.isArchived }
    let rows: [[Line]] = listed.map { project, count in
      [
        project.swatch + " " + Line(project.name, .bold), Line(project.key, .dim),
        project.isArchived ? Line("archived", .dim) : "\(count) active",
        Line(project.description.excerpt(200)),
      ]
    }
    let advice =
      all.isEmpty
      ? "There is no project yet. " + ProjectCatalog.creationAdvice.shellText
      : "\(all.count - listed.count) archived: transit project list --all"
    let notes = all.isEmpty || listed.count < all.count ? [Line(advice, .dim)] : []
    return Output(
      json: .array(listed.map { JSON($0, activeCount: $1) }),
      lines: Table.lines(rows, width: session.console.width, flexible: 3) + notes)
  }

  static let projectShow = Command(
    name: "project show", group: .projects, summary: "Show one project", operands: [.project],
    examples: ["transit project show website"]
  ) { invocation, session in
    let (project, count) = try session.ask { $0.project(.abbreviated(invocation.required(.project))) }
    let views = TaskViews(session)
    let facts: [(String, String?)] = [
      ("Key", project.key), ("Colour", project.color.description), ("Repo", project.repository),
      ("Active", count.counting("task")),
      ("UUID", project.uuid.description),
    ]
    let title =
      project.swatch + " " + Line(project.name, .bold) + Line(project.isArchived ? " (archived)" : "", .dim)
    return Output(
      json: JSON(project, activeCount: count),
      lines: [title, ""]
        + Table.fields(facts.compactMap { label, value in value.map { (label, [Line($0)]) } }) + [""]
        + [Line](text: project.description, width: views.textWidth))
  }

  static let projectSet = Command(
    name: "project set", group: .projects, summary: "Change a project",
    details: "A new name does not change the project's key.",
    operands: [.project], options: [.name, .description, .color, .repository, .noCommit],
    examples: [
      #"transit project set website --name "Public site" --color '#ff8800'"#,
      "transit project set api --repo ''",
    ]
  ) { invocation, session in
    try invocation.requireSomeChange()
    let place = try invocation.codePlace(in: session)
    return try apply(invocation.projectEdit(session.console, at: place), at: place, invocation, session)
  }

  static let projectArchive = archiving(
    "archive", "Take a project off the board and the default list", isArchived: true)
  static let projectUnarchive = archiving("unarchive", "Bring an archived project back", isArchived: false)

  private static func archiving(_ verb: String, _ summary: String, isArchived: Bool) -> Command {
    Command(
      name: "project \(verb)", group: .projects, summary: summary, operands: [.project], options: [.noCommit],
      examples: ["transit project \(verb) website"]
    ) { invocation, session in
      var edit = ProjectEdit()
      edit.isArchived = isArchived
      return try apply(edit, invocation, session)
    }
  }

  private static func remember(_ place: CodePlace?, for project: Project, in session: Session) throws
    -> [Line]
  {
    guard let place, try session.ask({ $0.remember(place, for: project) }) else { return [] }
    return [Line("Your git config now says that its code is in \(place.path).", .dim)]
  }

  private static func apply(
    _ edit: ProjectEdit, at place: CodePlace? = nil, _ invocation: Invocation, _ session: Session
  ) throws
    -> Output
  {
    let (before, after) = try session.ask {
      $0.editProject(.abbreviated(invocation.required(.project)), edit)
    }
    let phrases = after.project.phrases(since: before)
    let notes = try remember(place, for: after.project, in: session)
    return Output(
      json: JSON(after.project, activeCount: after.activeCount),
      lines: [
        "Project " + before.label + ": \(phrases.isEmpty ? "no change" : phrases.joined(separator: ", "))"
      ] + notes)
  }
}

extension Project {

  var addedLine: Line { "Added project " + label + " (key: \(key))" }
}

extension Operand {
  fileprivate static let projectName = Operand(name: "NAME", isRequired: false, repeats: true)
}

extension Option {
  fileprivate static let color = Option(
    name: "color", value: "COLOR", choices: Color.palette.map(\.name),
    help: "#RRGGBB, " + Color.palette.map(\.name).listed("or"))
  fileprivate static let repository = Option(
    name: "repo", value: "URL",
    help: "Its code repository, or . for the one that you are in; tasks added there go to this project")
  fileprivate static let here = Option(
    name: "here", help: "Take the name and the remote of the repository that you are in")
  fileprivate static let archivedToo = Option(name: "all", help: "Include archived projects")
}

extension Invocation {
  /// Nil unless it asks for the repository that the caller is in.
  fileprivate func codePlace(in session: Session) throws -> CodePlace? {
    try has(.here) || value(.repository) == "." ? session.ask { $0.codePlace() } : nil
  }

  fileprivate func projectEdit(_ console: Console, at place: CodePlace?) throws -> ProjectEdit {
    var edit = ProjectEdit(
      name: value(.name), description: try value(.description).map(console.replacementText))
    edit.color = try value(.color).map(Color.init(spelled:))
    edit.repository = value(.repository).flatMap { $0 == "." ? nil : $0 } ?? place.map { $0.remoteURL ?? "" }
    return edit
  }
}
