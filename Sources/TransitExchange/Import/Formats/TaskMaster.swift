import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  static let taskMaster = Dialect(container: .json, unpack: TaskMaster.tasks)
}

/// Its `tasks.json` has a list of tasks under each tag, or, from older versions, one list.
private struct TaskMaster {
  static let mainTag = "master"

  /// Numbers start again under each.
  let tag: String
  /// Tasks have no time of creation, and their tag's stands in.
  let started: JSON?

  static func tasks(in document: JSON, of _: inout Source) -> [JSON]? {
    let isUntagged = document["tasks"]?.elements.contains { $0["testStrategy"] != nil } == true
    let tags = isUntagged ? [(mainTag, document)] : document.members ?? []
    let lists = tags.filter { if case .array = $0.value["tasks"] { true } else { false } }
    guard !lists.isEmpty, document["title"] == nil, document["name"] == nil else { return nil }
    return lists.flatMap { tag, list in
      let reader = TaskMaster(tag: tag, started: list["metadata"]?["created"])
      return (list["tasks"]?.elements ?? []).flatMap { reader.flattened($0, under: nil) }
    }
  }

  func flattened(_ task: JSON, under parent: String?) -> [JSON] {
    guard task.members != nil else { return [task] }
    // A subtask's own number, and a bare one among its dependencies, count within its parent.
    func path(_ number: JSON) -> String {
      guard let parent, !number.plainText.contains(".") else { return number.plainText }
      return "\(parent).\(number.plainText)"
    }
    let own = task["id"].map(path)
    let sections = [
      ("description", ""), ("details", "## Details\n\n"), ("testStrategy", "## Test strategy\n\n"),
    ]
    let text = sections.compactMap { key, heading in task[key]?.unlessEmpty.map { heading + $0.plainText } }
    let derived: JSON = [
      "id": JSON(own.map(id)), "parent": JSON(parent.map(id)),
      "description": .string(text.joined(separator: "\n\n")),
      "dependencies": JSON(texts: (task["dependencies"]?.elements ?? []).map { id(path($0)) }),
      "labels": tag == Self.mainTag ? .null : JSON(texts: [tag]),
      "updatedAt": task["updatedAt"] ?? started ?? .null,
    ]
    let rest = task.removing(
      "id", "description", "details", "testStrategy", "dependencies", "subtasks", "parentTaskId", "parentId",
      "updatedAt")
    return [derived.adding(rest)] + (task["subtasks"]?.elements ?? []).flatMap { flattened($0, under: own) }
  }

  func id(_ path: String) -> String { tag == Self.mainTag ? path : "\(tag)/\(path)" }
}
