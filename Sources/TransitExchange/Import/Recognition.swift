import TransitBase
import TransitModel

/// Gives each record a UUID that it gets again at the next import, in any clone: that is how it is known then.
struct Recognition {
  let format: ImportFormat
  let sourceName: String?
  /// The tasks that the tracker has.
  let present: [UUID: TaskSummary]
  let projects: ProjectCatalog
  let chosenProject: String?
  /// For an update, the tasks that imports brought; otherwise nil.
  let imported: [Task]?

  /// Returns a note for each record that was taken for a task of another name.
  func identify(_ translations: inout [Translation]) -> [String] {
    let options = candidates(for: translations)
    var uuids = [UUID?](repeating: nil, count: translations.count)
    var taken = Set<UUID>()
    func assign(where fits: (Translation, UUID, _ isExact: Bool) -> Bool) {
      for index in uuids.indices where uuids[index] == nil {
        uuids[index] = options[index].first {
          !taken.contains($0) && fits(translations[index], $0, $0 == options[index].last)
        }
        if let uuid = uuids[index] { taken.insert(uuid) }
      }
    }
    assign { translation, uuid, isExact in
      present[uuid].map { isExact || $0.name == translation.task.name } ?? false
    }
    let isKnownSource = !taken.isEmpty
    assign { translation, uuid, _ in
      present[uuid].map { isKnownSource || mayBeRenamed(translation, as: $0) } ?? false
    }
    if let imported {
      let unmatched = unmatchedTasks(among: imported, besides: taken)
      for index in uuids.indices where uuids[index] == nil && !translations[index].isDated {
        let twins = unmatched[translations[index].oldID ?? translations[index].task.name] ?? []
        if twins.count == 1, taken.insert(twins[0].uuid).inserted { uuids[index] = twins[0].uuid }
      }
    }
    assign { _, uuid, _ in present[uuid] == nil }
    let idCounts = translations.compactMap(\.oldID).counts
    return translations.indices.compactMap { index in
      let translation = translations[index]
      translations[index].task.uuid = uuids[index] ?? .random()
      if translation.oldID.map({ idCounts[$0] != 1 }) == true {
        translations[index].record.repairs.append("Another record has the same ID; each became a task.")
      }
      guard imported == nil, let task = uuids[index].flatMap({ present[$0] }),
        task.name != translation.task.name
      else {
        return nil
      }
      return
        "\(translation.label), \(translation.task.name.quoted), is here as \(task.handle), \(task.name.quoted)."
    }
  }

  /// Without a creation time, a record's UUID changes with its name, and without an ID with its description too. An update
  /// finds it by what is left, in the projects of the records that it did match.
  private func unmatchedTasks(among imported: [Task], besides matched: Set<UUID>) -> [String: [Task]] {
    let siblings = Set(imported.filter { matched.contains($0.uuid) }.map(\.project))
    return Dictionary(
      grouping: imported.filter { !matched.contains($0.uuid) && siblings.contains($0.project) }
    ) {
      $0.metadata[Metadata.importedID] ?? $0.name
    }
  }

  /// First the UUID that survives a new name, and last the one that no other record can have.
  private func candidates(for translations: [Translation]) -> [[UUID]] {
    var occurrences: [String: Int] = [:]
    return translations.map { translation in
      let own = translation.record.identity?.uuid
      let seed = own?.description ?? seed(for: translation, stableKey: translation.stableKey)
      let exact = own == nil ? exactSeed(for: translation, from: seed) : seed
      let occurrence = occurrences[exact, default: 0]
      occurrences[exact] = occurrence + 1
      let last = UUID.derived(from: "\(exact)\n\(occurrence)")
      if let own { return occurrence > 0 ? [last] : [own] }
      if translation.oldID == nil { return [last] }
      return formerUUIDs(of: translation, occurrence: occurrence)
        + (occurrence > 0 ? [last] : [.derived(from: seed), last])
    }
  }

  /// Those of its tasks from when its creation time could not be read, and its name stood in.
  private func formerUUIDs(of translation: Translation, occurrence: Int) -> [UUID] {
    guard !present.isEmpty, translation.isDated else { return [] }
    let seed = seed(for: translation, stableKey: translation.task.name)
    return [seed, "\(exactSeed(for: translation, from: seed))\n\(occurrence)"].map(UUID.derived).filter {
      present[$0] != nil
    }
  }

  private func seed(for translation: Translation, stableKey: String) -> String {
    [format.family.rawValue, format == .backlog ? sourceName : nil, translation.oldID, stableKey].map {
      $0 ?? ""
    }
    .joined(separator: "\n")
  }

  private func exactSeed(for translation: Translation, from seed: String) -> String {
    [seed, translation.task.name, translation.projectName ?? ""].joined(separator: "\n")
  }

  /// Unrelated tables often share their row numbers and dates, so a table needs its project to vouch for it.
  private func mayBeRenamed(_ translation: Translation, as task: TaskSummary) -> Bool {
    guard format == .csv else { return true }
    return (chosenProject ?? translation.projectName).flatMap(projects.resolve) == task.project
  }
}
