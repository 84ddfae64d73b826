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
    var fields = ProjectEdit(name: input.text("name"), description: input.text("description"))
    fields.color = try input.text("color").map(Color.init(spelled:))
    fields.repository = input.text("gitRepo")
    return JSON(try caller.ask { $0.addProject(fields) }, activeCount: 0)
  }

  static let queryProjects = Operation(
    name: "query_projects", summary: "List the projects.", fields: [.init("includeArchived", .flag)],
    output: .list(.project)
  ) { input, caller in
    let listed = try caller.ask { $0.projectList(includingArchived: input.flag("includeArchived")) }
    return .array(listed.map { JSON($0.project, activeCount: $0.activeCount) })
  }
}
