import TransitBase
import TransitJSON
import TransitModel

extension Operation {
  static let createProject = Operation(
    name: "create_project", summary: "Create a project.",
    fields: [
      .init("name", isRequired: true), .init("description", isRequired: true), .init("color"),
      .init("gitRepo"),
    ], output: .project, effects: .adds
  ) { input, caller in
    JSON(try caller.ask { try $0.addProject(input.projectEdit()) }, activeCount: 0)
  }

  static let updateProject = Operation(
    name: "update_project", summary: "Change or archive a project. An empty gitRepo, or null, clears it.",
    fields: Input.projectFields + [
      .init("name"), .init("description"), .init("color"), .init("gitRepo", .orNull(.text)),
      .init("archived", .flag),
    ], output: .project, effects: .overwrites
  ) { input, caller in
    guard let project = try input.project() else {
      throw TransitError(
        .invalidInput, "No project is named.",
        remedy: "Expected 'project' (a name or key) or 'projectId' (a UUID).")
    }
    var edit = try input.projectEdit()
    if input.json["gitRepo"]?.isNull == true { edit.repository = "" }
    edit.isArchived = input["archived"]?.isTrue
    let after = try caller.ask { $0.editProject(project, edit) }.after
    return JSON(after.project, activeCount: after.activeCount)
  }

  static let queryProjects = Operation(
    name: "query_projects", summary: "List the projects.", fields: [.init("includeArchived", .flag)],
    output: .list(.project)
  ) { input, caller in
    let listed = try caller.ask { $0.projectList(includingArchived: input.flag("includeArchived")) }
    return .array(listed.map { JSON($0.project, activeCount: $0.activeCount) })
  }
}

extension Input {
  fileprivate func projectEdit() throws -> ProjectEdit {
    var edit = ProjectEdit(name: text("name"), description: text("description"))
    edit.color = try text("color").map(Color.init(spelled:))
    edit.repository = text("gitRepo")
    return edit
  }
}
