import TransitBase
import TransitModel

/// Finds the records whose tasks are here already, and gives the others their UUIDs.
struct Recognition {
  /// What the tasks of this source share in their `ImportBase`.
  private(set) var source = ""
  private let request: ImportRequest
  private let format: ImportFormat
  private let translations: [Translation]
  private let candidates: [RecordUUIDs]
  /// The tasks that the tracker has.
  private let present: [UUID: TaskSummary]
  private let earlier: EarlierImports
  /// Each record's, as far as they are settled.
  private var uuids: [UUID?]
  private var taken: Set<UUID> = []

  init(
    of translations: [Translation], from input: Source, among present: [UUID: TaskSummary],
    earlier: EarlierImports, projects: ProjectCatalog
  ) {
    request = input.request
    format = input.format
    self.translations = translations
    self.present = present
    self.earlier = earlier
    let scope = format.dialect.isScopedByName ? input.name : nil
    candidates = RecordUUIDs.of(translations, format: format, scope: scope, hasPast: !present.isEmpty)
    uuids = Array(repeating: nil, count: translations.count)
    matchUnchanged()
    matchRenamed(among: projects)
    let known = sourceOfMatches() ?? (request.updates ? sourceWithMostNames() : nil)
    if request.updates, let known { matchUndated(among: earlier.tasks(from: known)) }
    settle { [candidates] index in
      [candidates[index].loose, candidates[index].exact].compactMap { $0 }.filter { present[$0] == nil }
    }
    let isOwnExport = translations.contains { $0.record.identity != nil }
    source = isOwnExport ? "transit" : known ?? candidates.first?.exact.short ?? ""
  }

  func apply(to translations: inout [Translation]) {
    let idCounts = translations.compactMap(\.oldID).counts
    for index in translations.indices {
      translations[index].task.uuid = uuids[index] ?? .random()
      translations[index].fingerprint = candidates[index].fingerprint
      if translations[index].oldID.map({ idCounts[$0] != 1 }) == true {
        translations[index].record.repairs.append("Another record has the same ID; each became a task.")
      }
    }
  }

  var remarks: [String] { request.updates ? remarksOnUpdate : remarksOnNames }

  private var remarksOnNames: [String] {
    zip(translations, uuids).compactMap { translation, uuid in
      guard let task = uuid.flatMap({ present[$0] }), task.name != translation.task.name else { return nil }
      return
        "\(translation.label), \(translation.task.name.quoted), is here as \(task.handle), \(task.name.quoted)."
    }
  }

  private var remarksOnUpdate: [String] {
    guard taken.contains(where: { present[$0] != nil }) else {
      return translations.isEmpty
        ? [] : ["No record matches a task in this tracker, so there is nothing to update."]
    }
    let gone = earlier.tasks(from: source).filter { !taken.contains($0.uuid) && !$0.status.isTerminal }
    if gone.isEmpty { return [] }
    let handles = gone.prefix(10).map(\.handle) + (gone.count > 10 ? ["\(gone.count - 10) more"] : [])
    return ["Imported earlier and still open, but not in this export: \(handles.listed("and"))."]
  }

  /// Gives each record that has no UUID yet the first of some that no other record has.
  private mutating func settle(_ choices: (Int) -> [UUID]) {
    for index in uuids.indices where uuids[index] == nil {
      uuids[index] = choices(index).first { !taken.contains($0) }
      if let uuid = uuids[index] { taken.insert(uuid) }
    }
  }

  private mutating func matchUnchanged() {
    let byFingerprint = earlier.tasks.keyed { ImportBase(of: $0)?.fingerprint }
    settle { [candidates, present, translations] index in
      let own = candidates[index]
      let derived = own.all.filter { uuid in
        present[uuid].map { uuid == own.exact || $0.name == translations[index].task.name } ?? false
      }
      return derived + (byFingerprint[own.fingerprint].map { [$0.uuid] } ?? [])
    }
  }

  /// Unrelated tables often share their row numbers and dates, so a table needs other rows or its project to vouch for it.
  private mutating func matchRenamed(among projects: ProjectCatalog) {
    let isTrusted = !taken.isEmpty || format != .csv
    settle { [candidates, present, translations, request] index in
      let project = (request.project ?? translations[index].projectName).flatMap(projects.resolve)
      return candidates[index].all.filter { uuid in
        present[uuid].map { isTrusted || $0.project == project } ?? false
      }
    }
  }

  /// Without a creation time, a record's UUID changes with its name, and without an ID with its description too.
  private mutating func matchUndated(among siblings: [Task]) {
    let free = Dictionary(grouping: siblings.filter { !taken.contains($0.uuid) }) {
      $0.metadata[Metadata.importedID] ?? $0.name
    }
    settle { [translations] index in
      let translation = translations[index]
      let twins = translation.isDated ? [] : free[translation.oldID ?? translation.task.name, default: []]
      return twins.count == 1 ? [twins[0].uuid] : []
    }
  }

  private func sourceOfMatches() -> String? {
    Self.commonest(of: uuids.compactMap { $0.flatMap { earlier.sources[$0] } })?.key
  }

  /// For where every record has changed. A few names in common may be chance.
  private func sourceWithMostNames() -> String? {
    let names = Set(translations.map(\.task.name))
    let best = Self.commonest(
      of: earlier.tasks.filter { names.contains($0.name) }.compactMap { earlier.sources[$0.uuid] })
    return best.flatMap { $0.value * 2 > translations.count ? $0.key : nil }
  }

  private static func commonest(of sources: [String]) -> (key: String, value: Int)? {
    sources.counts.max { ($0.value, $0.key) < ($1.value, $1.key) }
  }
}
