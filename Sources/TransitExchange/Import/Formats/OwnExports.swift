import TransitBase
import TransitJSON
import TransitModel

// Any table or list of objects. Those that Transit wrote come back as the same tasks.
extension Dialect {
  static let table = Dialect(container: .table, adapt: { $0.changeEach { $0.adoptUUIDColumn() } })
  static let own = Dialect(container: .json, adapt: { $0.changeEach { $0.adoptExportedIdentity() } })
}

extension Record {
  /// The key must be spelled just as ours is. Another tool's UUID has never been the task's.
  private func ownUUID(under key: String) -> UUID? {
    fields.first { $0.key == key }?.value.string.flatMap { UUID($0) }
  }

  fileprivate mutating func adoptUUIDColumn() {
    guard let uuid = ownUUID(under: "uuid") else { return }
    let number = self["id"]?.string.flatMap { $0.hasPrefix("T-") ? TaskNumber($0) : nil }
    identity = (uuid, number)
    for key in ["uuid"] + (number == nil ? [] : ["id"]) { remove(key) }
  }

  fileprivate mutating func adoptExportedIdentity() {
    guard let uuid = ownUUID(under: "taskId") else { return }
    identity = (uuid, self["displayId"]?.integer.flatMap { TaskNumber($0) })
    for (key, value) in self["metadata"]?.members ?? [] where !value.isNull {
      metadata[key] = value.plainText
    }
    if let json = self["project"], let name = json["name"]?.string {
      // A colour is not worth refusing a task for.
      var project = Project(
        key: json["key"]?.string ?? "", uuid: self["projectId"]?.string.flatMap { UUID($0) } ?? .random(),
        name: name,
        description: json["description"]?.string ?? "",
        color: Result { try Color(spelled: json["color"]?.string ?? "") }.success ?? .gray)
      project.repository = json["gitRepo"]?.string
      project.isArchived = json["archived"]?.isTrue == true
      self.project = project
      remove("project")
    }
    for key in [
      "taskId", "displayId", "metadata", "projectId", "path", "claim", "revision", "subtasks", "checklist",
      "checklistItems",
    ] {
      remove(key)
    }
  }
}
