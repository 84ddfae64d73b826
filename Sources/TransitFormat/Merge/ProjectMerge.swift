import TransitBase

extension ProjectFile {
  /// Merges two versions of a project by field. Two projects made with one key are one, with the smaller UUID.
  package static func merge(
    base: ProjectFile?, _ one: MergeSide<ProjectFile>, _ other: MergeSide<ProjectFile>
  )
    throws(Problem) -> (file: ProjectFile, losses: [MergeLoss])
  {
    let files = ThreeWay(base: base, one, other, bytes: \.bytes)
    let projects = files.map(\.project)
    var losses: [MergeLoss] = []
    var project = projects.winner
    let uuids = projects.map(\.uuid)
    project.uuid = uuids.isConflict ? min(uuids.winner, uuids.loser) : uuids.merged
    project.name = projects.map(\.name).merged(as: "name", losses: &losses) { $0 }
    project.color = projects.map(\.color).merged(as: "color", losses: &losses, spell: \.description)
    project.repository = projects.map(\.repository).mergedOptional(as: "repo", losses: &losses) { $0 }
    project.isArchived = projects.map(\.isArchived).merged(
      as: "archived", losses: &losses, spell: \.description)
    project.description = LineMerge.merge(descriptions: projects.map(\.description), losses: &losses)
    let layouts = LayoutMerge(files: files.map(\.markdown))
    let layout = try layouts.layout(losses: &losses) { bytes throws(Problem) in
      try ProjectFile(bytes: bytes, key: project.key)
    }
    let merged = try layouts.restoringComments(in: layout.updated(to: project).markdown)
    return (try ProjectFile(bytes: merged.source.file, key: project.key), losses)
  }
}
