import TransitBase
import TransitModel
import TransitStore

/// Finds each imported task its project, and makes those that are missing.
struct ProjectPlacement {
  static let sourceProjectKey = "import.project"

  private let chosen: String?
  private let sourceName: String?
  private let workspace: Workspace
  private let original: ProjectCatalog
  private var keys: [String?: String] = [:]
  private(set) var created: [Project] = []

  init(chosen: String?, sourceName: String?, in workspace: Workspace, catalog: ProjectCatalog) {
    self.chosen = chosen
    self.sourceName = sourceName
    self.workspace = workspace
    original = catalog
  }

  var isChosen: Bool { chosen != nil }

  /// The chosen project, else the record's own, else that of `transit add`, else one named after the source.
  mutating func place(_ translation: inout Translation) throws {
    let name = chosen ?? translation.projectName
    let key =
      try keys[name] ?? name.map {
        try self.key(for: $0, like: chosen == nil ? translation.record.project : nil)
      } ?? standardKey()
    keys[name] = key
    translation.task.project = key
    if let chosen, let own = translation.projectName, own.folded != chosen.folded {
      translation.task.metadata[Self.sourceProjectKey] = own
    }
  }

  private mutating func standardKey() throws -> String {
    do {
      return try workspace.checkout.standardProject(among: original).key
    } catch let refusal as TransitError where [.noProjects, .invalidInput].contains(refusal.code) {
      return try key(for: sourceName?.excerpt(100) ?? "Imported", like: nil)
    }
  }

  private mutating func key(for name: String, like model: Project?) throws -> String {
    let catalog = ProjectCatalog(
      original.all.filter { original.problems[$0.key] == nil } + created, problems: original.problems)
    if let same = catalog.all.first(where: { $0.uuid == model?.uuid }) { return same.key }
    if catalog.knows(.typed(name)) { return try catalog.find(.typed(name)).key }
    var fields = ProjectEdit(
      name: name,
      description: model.flatMap { $0.description.isBlank ? nil : $0.description } ?? "Imported tasks.")
    fields.color = model?.color
    fields.repository = model?.repository
    fields.isArchived = model?.isArchived
    created.append(
      try fields.newProject(uuid: model?.uuid ?? .random(), keyedAfter: model?.key, among: catalog))
    return created[created.count - 1].key
  }
}
