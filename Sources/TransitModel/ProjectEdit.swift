import TransitBase

/// What a front end asks to set in a new or existing project. A field left nil stays as it is.
package struct ProjectEdit: Sendable {
  package var name: String?
  package var description: String?
  package var color: Color?
  /// Empty to remove it.
  package var repository: String?
  package var isArchived: Bool?

  package init(name: String? = nil, description: String? = nil) {
    self.name = name
    self.description = description
  }

  package func newProject(uuid: UUID, keyedAfter stem: String? = nil, among projects: ProjectCatalog) throws
    -> Project
  {
    var complete = self
    complete.name = name ?? ""
    complete.description = description ?? ""
    let blank = Project(
      key: projects.unusedKey(for: stem ?? name ?? ""), uuid: uuid, name: "", description: "",
      color: projects.unusedColor)
    return try complete.applied(to: blank, among: projects)
  }

  package func applied(to original: Project, among projects: ProjectCatalog) throws -> Project {
    var project = original
    if let name {
      project.name = try Valid.name(name, of: "project")
      if project.name.folded != original.name.folded { try projects.requireUnused(name: project.name) }
    }
    if let description {
      project.description = try Valid.required(description, called: "project's description")
    }
    if let color { project.color = color }
    if let repository {
      project.repository =
        repository.isBlank
        ? nil : try Valid.line(repository, called: "repository URL", limit: Limits.nameCharacters)
    }
    if let isArchived { project.isArchived = isArchived }
    return project
  }
}

extension Project {
  /// One short phrase for each thing that differs from `before`.
  package func phrases(since before: Project?) -> [String] {
    guard let before else { return ["create \(name)"] }
    var phrases: [String] = []
    if !before.name.isIdentical(to: name) { phrases.append("rename to \(name)") }
    if !before.description.isIdentical(to: description) { phrases.append("edit description") }
    if before.color != color { phrases.append("colour \(before.color) → \(color)") }
    if before.repository != repository { phrases.append(repository == nil ? "unset repo" : "set repo") }
    if before.isArchived != isArchived { phrases.append(isArchived ? "archived" : "no longer archived") }
    return phrases
  }
}
