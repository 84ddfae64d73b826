import TransitBase
import TransitJSON
import TransitModel
import TransitStore
import TransitViews

extension Operation {
  static let createTask = Operation(
    name: "create_task", summary: "Create a task. It starts as an idea.",
    fields: Input.projectFields + [
      .init("name", isRequired: true), .init("type", .type, isRequired: true), .init("description"),
      .init("metadata", .byKey(.text)),
    ] + Input.planFields,
    output: .record(Schema.identity + [("status", .status)]), effects: .adds
  ) { input, caller in
    let task = try caller.ask { try $0.addTask(input.taskEdit(in: caller.calendar)) }.task.summary
    caller.shown = Caller.Shown([task], dependencies: Dependencies([]))
    return JSON(identity: task).adding(["status": .string(task.status.rawValue)])
  }

  static let updateTaskStatus = Operation(
    name: "update_task_status", summary: "Change a task's status, with a comment if one is given.",
    fields: Input.taskFields + [
      .init("status", .status, isRequired: true), .init("comment"), .init("authorName"),
      .init("expectedRevision"),
    ],
    output: .record(
      Schema.identity + [
        ("previousStatus", .status), ("status", .status), ("successor", .orNull(.record(Schema.identity))),
      ]),
    effects: [.adds, .overwrites]
  ) { input, caller in
    var edit = input.commenting(input.text("comment").flatMap { $0.isBlank ? nil : $0 }, for: caller)
    edit.status = try input.keyword("status")
    let outcome = try caller.edit(edit, as: input)
    return JSON(statusChange: outcome.change).adding([
      "successor": outcome.successor.map(JSON.init(identity:)) ?? .null
    ])
  }

  static let queryTasks = Operation(
    name: "query_tasks",
    summary: """
      List the tasks that pass every filter given; with none, all tasks. query is like 'label:ui,api -is:blocked (due:..+7d OR \
      assignee:me) "a phrase"', and finds open tasks unless it names a status or is:finished. sort is like priority,-due.
      """,
    fields: Input.filterFields + [
      .init("completionDate", Input.dateFilter), .init("lastStatusChangeDate", Input.dateFilter),
      .init("metadata", .byKey(.text)), .init("sort"),
    ] + Input.planFilterFields,
    output: .list(.summary), readsAllTasks: true
  ) { input, caller in
    let query = try input.query(in: caller.calendar)
    let list = try caller.ask { $0.tasks(matching: query) }
    var shown = Caller.Shown(list.tasks, dependencies: list.dependencies)
    shown.sorting = (list.sorting, list.projects)
    return JSON(summaries: Array(list.tasks[try caller.rows(of: shown)]), projects: list.projects)
  }

  static let getTask = Operation(
    name: "get_task", summary: "Read one task in full, with the tasks that name it.",
    fields: Input.taskFields, output: .record(Schema.detailFields + Schema.backlinkFields)
  ) { input, caller in
    let task = try caller.ask { try $0.task(input.task()) }
    caller.shown = Caller.Shown(task)
    return JSON(task.detail).adding(JSON(task.backlinks))
  }

  static let updateTask = Operation(
    name: "update_task",
    summary:
      "Change a task's name, description, type, project or planning fields. An empty value, or null, clears one.",
    fields: Input.taskFields + Input.projectFields + [
      .init("name"), .init("description", .orNull(.text)), .init("type", .type), .init("expectedRevision"),
    ]
      + Input.planFields.map { .init($0.name, .orNull($0.schema)) },
    output: .detail, effects: .overwrites
  ) { input, caller in
    var edit = try input.taskEdit(in: caller.calendar)
    if input.json["description"]?.isNull == true { edit.description = "" }
    return JSON(try caller.edit(edit, as: input).detail)
  }

  static let updateMetadata = Operation(
    name: "update_metadata",
    summary: "Set metadata keys of a task to texts, and remove those in remove, or that are null.",
    fields: Input.taskFields + [
      .init("metadata", .byKey(.orNull(.text))), .init("remove", .list(.text)), .init("expectedRevision"),
    ], output: .detail,
    effects: .overwrites
  ) { input, caller in
    guard input["metadata"] != nil || input["remove"] != nil else {
      throw TransitError(
        .invalidInput, "'metadata' is missing.", remedy: "Give 'metadata', 'remove' or both.")
    }
    var edit = try input.taskEdit(in: caller.calendar)
    edit.metadata += input.texts("remove").map { ($0, nil) }
    return JSON(try caller.edit(edit, as: input).detail)
  }

  static let updateChecklist = Operation(
    name: "update_checklist",
    summary: "Tick or clear '- [ ]' items of a description, by their number in checklistItems.",
    fields: Input.taskFields + [
      .init("tick", .list(.integer)), .init("untick", .list(.integer)), .init("expectedRevision"),
    ],
    output: .detail, effects: .overwrites
  ) { input, caller in
    var edit = TaskEdit()
    edit.checklist.ticking = input["tick"]?.elements.compactMap(\.integer) ?? []
    edit.checklist.unticking = input["untick"]?.elements.compactMap(\.integer) ?? []
    return JSON(try caller.edit(edit, as: input).detail)
  }

  static let addComment = Operation(
    name: "add_comment", summary: "Add a comment to a task.",
    fields: Input.taskFields + [.init("content", isRequired: true), .init("authorName")], output: .comment,
    effects: .adds
  ) { input, caller in
    let edit = input.commenting(input.text("content"), for: caller)
    return try caller.edit(edit, as: input).detail.task.comments.last.map { JSON($0) } ?? .null
  }

  static let attachFile = Operation(
    name: "attach_file",
    summary:
      "Keep a file with a task. Give its name, and its content as text or base64. Over 2 MB, run transit attach.",
    fields: Input.taskFields + [.init("name", isRequired: true), .init("text"), .init("base64")],
    output: .record(Schema.identity + [("path", .text)]), effects: .adds
  ) { input, caller in
    let attachment = try NewAttachment(named: input.text("name") ?? "", bytes: input.content())
    let attached = try caller.ask { try $0.attach([attachment], to: input.task()) }
    return JSON(identity: attached.outcome.detail.task.summary).adding(["path": JSON(attached.paths.first)])
  }

  static let getBoard = Operation(
    name: "get_board", summary: "Show the kanban board, with up to limit (50) tasks in each column.",
    fields: [.init("project", .oneOrMany(.text)), .init("limit", .integer)] + Input.queryFields,
    output: .board, readsAllTasks: true
  ) { input, caller in
    var query = input.writtenQuery
    query.projects = input.texts("project").map(ProjectReference.typed)
    let board = try caller.ask { $0.board(matching: query) }
    caller.shown = Caller.Shown(board.columns.flatMap(\.tasks), dependencies: board.dependencies)
    return JSON(board, limit: try input.count("limit") ?? 50)
  }
}

extension Input {
  fileprivate func content() throws -> [UInt8] {
    switch (text("text"), text("base64")) {
    case (let text?, nil): return Array(text.utf8)
    case (nil, let encoded?):
      guard let bytes = [UInt8](base64: encoded) else {
        throw TransitError(
          .invalidInput, "'base64' is not Base64.", remedy: "Use the standard alphabet, with its padding.")
      }
      return bytes
    default:
      throw TransitError(
        .invalidInput, "The file's content must be given once.", remedy: "Expected 'text' or 'base64'.")
    }
  }

  fileprivate func commenting(_ comment: String?, for caller: Caller) -> TaskEdit {
    var edit = TaskEdit()
    edit.comment = comment
    edit.author = text("authorName")
    edit.isByAgent = caller.isAgent
    return edit
  }
}

extension Caller {
  /// Edits the task that the input names.
  fileprivate func edit(_ edit: TaskEdit, as input: Input) throws -> TaskOutcome {
    var guarded = edit
    guarded.expectedRevision = try input.text("expectedRevision").map(TaskRevision.init(spelled:))
    return try ask { try $0.editTask(input.task(), guarded) }
  }
}
