import TransitBase
import TransitModel

enum ProjectKey: String, FieldKey {
  case title, name, uuid, color, repo, archived

  static let nameKeys: [Self] = [.title, .name]

  var isFreeText: Bool { self == .color || self == .title || self == .name }
}

/// A project and the bytes that it was read from.
package struct ProjectFile {
  package let project: Project
  let markdown: MarkdownFile<ProjectKey>

  package init(bytes: [UInt8], key: String) throws(Problem) {
    markdown = try MarkdownFile(SourceText(file: bytes), hasComments: false)
    let fields = markdown.fields
    var project = Project(
      key: key, uuid: try fields.required(.uuid, such: UUID.random().description, FieldValue.uuid),
      name: try markdown.name(of: "project"), description: markdown.description,
      color: try fields.required(.color, such: "blue", Color.init(spelled:)))
    project.repository = try fields.optional(.repo) { $0 }
    project.isArchived = try fields.optional(.archived, FieldValue.flag) ?? false
    self.project = project
  }

  /// A new file.
  package init(_ project: Project) throws(Problem) {
    self = try Self.write(project, over: nil, in: .blank(hasComments: false))
  }

  package var bytes: [UInt8] { markdown.source.file }

  /// The file with only those bytes changed that spell what differs in `project`.
  package func updated(to project: Project) throws(Problem) -> ProjectFile {
    try Self.write(project, over: self.project, in: markdown)
  }

  private static func write(_ new: Project, over old: Project?, in original: MarkdownFile<ProjectKey>)
    throws(Problem) -> ProjectFile
  {
    var changes: [ProjectKey: YAMLValue?] = [:]
    if new.uuid != old?.uuid { changes[.uuid] = .token(new.uuid.description) }
    if new.color != old?.color { changes[.color] = .text(new.color.description) }
    if new.repository != old?.repository { changes[.repo] = .some(new.repository.map(YAMLValue.text)) }
    if new.isArchived != old?.isArchived { changes[.archived] = .some(new.isArchived ? .token("true") : nil) }
    let file = try original.setting(changes).setting(name: new.name).setting(description: new.description)
    let result = try ProjectFile(bytes: file.source.file, key: new.key)
    guard result.project == new else { throw .unfaithfulEdit }
    return result
  }
}
