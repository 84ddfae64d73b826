import TransitAPI
import TransitBase
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitViews

// What the page reads of one task. `task` is its number or UUID, as a person would type it.
extension PageCall {
  static let taskField = Schema.Field("task", isRequired: true)

  static let task = PageCall("task", access: .sharedSnapshot, fields: [taskField]) { input, caller in
    let shown = try caller.ask { try $0.task(input.typedTask()) }
    let task = shown.detail.task
    let prose = try PageProse(for: [task.description] + task.comments.map(\.text), asking: caller)
    func links(_ named: [TaskLink]) -> JSON {
      .array(
        named.map { link in
          [
            "link": .string(link.description),
            "task": shown.dependencies[link].map(JSON.init(link:)) ?? .null,
          ]
        })
    }
    return JSON(shown.detail).adding(JSON(shown.backlinks)).adding([
      "shownPath": .string(shown.shownPath),
      "descriptionHTML": .string(prose.html(of: task.description, hasLiveBoxes: true)),
      "commentsHTML": .array(task.comments.map { .string(prose.html(of: $0.text)) }),
      "links": [
        "parent": links(task.plan.parent.map { [$0] } ?? []), "blockedBy": links(task.plan.blockers),
      ],
    ])
  }

  static let preview = PageCall("preview", access: .sharedSnapshot, fields: [.init("text")]) {
    input, caller in
    let text = input.text("text") ?? ""
    return .string(try PageProse(for: [text], asking: caller).html(of: text))
  }

  /// An attachment is never served as itself, so no browser can take one for a page of ours.
  static let file = PageCall("file", fields: [taskField, .init("link", isRequired: true)]) { input, caller in
    let file = try caller.ask { try $0.file(linked: input.text("link") ?? "", from: input.typedTask()) }
    let imageURL = file.imageURL
    return [
      "name": .string(file.name), "isImage": .bool(imageURL != nil),
      "url": .string(imageURL ?? "data:application/octet-stream;base64," + file.bytes.base64),
    ]
  }
}

extension Input {
  func typedTask() throws -> TaskReference { try TaskReference(typed: text("task") ?? "") }
}
