import TransitModel
import TransitTracker

extension Operation {
  static let createTask = Operation(
    name: "create_task", summary: "Create a task. It starts as an idea.",
    fields: Input.projectFields + [
      .init("name", isRequired: true), .init("type", isRequired: true), .init("description"),
      .init("metadata", .textByKey(allowsNull: false)),
    ] + Input.planFields
  ) { input, tracker in
    let task = try tracker.add(input.taskEdit(in: tracker)).task.summary
    return JSON(identity: task).adding(["status": .string(task.status.rawValue)])
  }

  static let updateTaskStatus = Operation(
    name: "update_task_status", summary: "Change a task's status, with a comment if one is given.",
    fields: Input.taskFields + [.init("status", isRequired: true), .init("comment"), .init("authorName")]
  ) { input, tracker in
    var edit = TaskEdit(status: try input.keyword("status"))
    if let text = input.text("comment"), !text.isBlank {
      edit.comment = (try input.author(in: tracker), text)
    }
    return JSON(statusChange: try tracker.edit(input.task(), edit).change)
  }

  static let queryTasks = Operation(
    name: "query_tasks", summary: "List the tasks that pass every filter given; with none, all tasks.",
    fields: Input.projectFields + [
      .init("status", .texts), .init("type", .texts), .init("search"),
      .init("completionDate", Input.dateFilter),
      .init("lastStatusChangeDate", Input.dateFilter), .init("limit", .integer),
    ] + Input.planFilterFields
  ) { input, tracker in
    var query = TaskQuery()
    query.projects = try input.project().map { [$0] } ?? []
    query.statuses = try input.keywords("status")
    query.types = try input.keywords("type")
    query.content.search(for: input.text("search") ?? "")
    query.completed = try input.dateRange("completionDate", in: tracker.calendar)
    query.changed = try input.dateRange("lastStatusChangeDate", in: tracker.calendar)
    try input.fill(&query.plan, in: tracker.calendar)
    query.limit = try input.count("limit")
    let (tasks, projects) = try tracker.tasks(matching: query)
    return JSON(summaries: tasks, projects: projects)
  }

  static let getTask = Operation(
    name: "get_task", summary: "Read one task in full.", fields: Input.taskFields
  ) { input, tracker in
    JSON(try tracker.task(input.task()))
  }

  static let updateTask = Operation(
    name: "update_task",
    summary: "Change a task's name, description, type, project or planning fields. Null clears one.",
    fields: Input.taskFields + Input.projectFields + [.init("name"), .init("description"), .init("type")]
      + Input.planFields
  ) { input, tracker in
    var edit = try input.taskEdit(in: tracker)
    if input.json["description"]?.isNull == true { edit.description = "" }
    return JSON(try tracker.edit(input.task(), edit).detail)
  }

  static let updateMetadata = Operation(
    name: "update_metadata", summary: "Set the given metadata keys of a task. Null removes one.",
    fields: Input.taskFields + [.init("metadata", .textByKey(allowsNull: true), isRequired: true)]
  ) { input, tracker in
    JSON(try tracker.edit(input.task(), input.taskEdit(in: tracker)).detail)
  }

  static let addComment = Operation(
    name: "add_comment", summary: "Add a comment to a task.",
    fields: Input.taskFields + [.init("content", isRequired: true), .init("authorName")]
  ) { input, tracker in
    var edit = TaskEdit()
    edit.comment = (try input.author(in: tracker), input.text("content") ?? "")
    return try tracker.edit(input.task(), edit).detail.task.comments.last.map { JSON($0) } ?? .null
  }
}

extension Input {
  fileprivate func taskEdit(in tracker: Tracker) throws -> TaskEdit {
    var edit = TaskEdit()
    edit.name = text("name")
    edit.description = text("description")
    edit.type = try keyword("type")
    edit.project = try project()
    edit.metadata = metadata
    edit.plan = try planEdit(in: tracker.calendar)
    return edit
  }

  fileprivate func author(in tracker: Tracker) throws -> String {
    try text("authorName") ?? tracker.userName()
  }
}
