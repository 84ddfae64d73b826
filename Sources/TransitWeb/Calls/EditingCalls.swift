import TransitAPI
import TransitBase
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitViews

// The page's changes. Each is one commit, whatever it touches, so that one undo takes it back.
extension PageCall {
  private static let valueFields: [Schema.Field] =
    Input.projectFields + Input.planFields.map { .init($0.name, .orNull($0.schema)) } + [
      .init("name"), .init("description"), .init("type"), .init("status"),
      .init("metadata", .byKey(.orNull(.text))),
    ]

  static let add = PageCall("add", fields: valueFields) { input, caller in
    JSON(link: try caller.ask { try $0.addTask(input.pageEdit(in: caller.calendar)) }.task.summary)
  }

  /// `from` has the status that the user saw, by UUID. `add` and `remove` have items for the fields that are lists.
  static let edit = PageCall(
    "edit",
    fields: valueFields + [
      .init("tasks", .list(.text), isRequired: true), .init("from", .byKey(.text)), .init("expectedRevision"),
      .init("comment"),
      .init("add", .byKey(.text)), .init("remove", .byKey(.text)),
      .init(
        "box", .object([.init("number", .integer, isRequired: true), .init("text"), .init("done", .flag)])),
    ]
  ) { input, caller in
    let references = try input.texts("tasks").map(TaskReference.init(typed:))
    try caller.ask { $0.commitHandEdits(to: references) }
    let outcomes = try caller.ask { try $0.editTasks(references, input.pageEdit(in: caller.calendar)) }
    return .array(
      outcomes.map {
        JSON(link: $0.detail.task.summary).adding([
          "changes": .array($0.change.phrases.map(JSON.string)),
          "revision": .string(TaskRevision(of: $0.detail.task).description),
          "successor": $0.successor.map(JSON.init(link:)) ?? .null,
        ])
      })
  }

  static let dropUnlinked = PageCall(
    "drop_unlinked",
    fields: [taskField, .init("paths", .list(.text))]
  ) { input, caller in
    let reference = try input.typedTask()
    try caller.ask { $0.dropUnlinked(input.texts("paths"), storedFor: reference) }
    return .null
  }

  /// For a file that is pasted into an editor. It is committed with the text that links to it.
  static func store(_ bytes: [UInt8], named name: String, for typedTask: String, asking caller: Caller) throws
    -> JSON
  {
    let stored = try caller.ask {
      try $0.store(NewAttachment(named: name, bytes: bytes), for: TaskReference(typed: typedTask))
    }
    return ["path": .string(stored.path), "link": .string(stored.link)]
  }

  /// The file's link is added to the description. The answer lets an editor that is open on that go on from there.
  static func attach(_ bytes: [UInt8], named name: String, to typedTask: String, for caller: Caller) throws
    -> JSON
  {
    let attachment = try NewAttachment(named: name, bytes: bytes)
    let reference = try TaskReference(typed: typedTask)
    try caller.ask { $0.commitHandEdits(to: [reference]) }
    let attached = try caller.ask { $0.attach([attachment], to: reference) }
    let task = attached.outcome.detail.task
    return [
      "link": JSON(attached.links.first),
      "descriptionBefore": JSON(attached.outcome.change.before?.description),
      "description": .string(task.description), "revision": .string(TaskRevision(of: task).description),
    ]
  }
}

extension Input {
  fileprivate func pageEdit(in calendar: DateRange.Calendar) throws -> TaskEdit {
    var edit = try taskEdit(in: calendar)
    edit.status = try keyword("status")
    let seen = Input(json: self["from"] ?? [:])
    for uuid in texts("tasks").compactMap({ UUID($0) }) {
      edit.requiredStatuses[uuid] = try seen.keyword(uuid.description)
    }
    edit.expectedRevision = try text("expectedRevision").map(TaskRevision.init(spelled:))
    edit.comment = text("comment")
    for field in Plan.Field.allCases {
      let key = field.descriptor.jsonKey
      if let item = self["remove"]?[key]?.string { try edit.plan.remove([item], from: field) }
      if let item = self["add"]?[key]?.string { try edit.plan.set(field, typed: item, in: calendar) }
    }
    if let box = self["box"].map(Input.init(json:)), let number = box["number"]?.integer {
      edit.checklist.seenTexts[number] = box.text("text")
      if box.flag("done") { edit.checklist.ticking = [number] } else { edit.checklist.unticking = [number] }
    }
    return edit
  }
}
