import TransitBase
import TransitModel

/// Turns the IDs by which records name their blockers and parents into our tasks.
struct RecordLinks {
  private var byID: [String: [TaskSummary]] = [:]
  /// For where no ID fits.
  private var byAlias: [String: [TaskSummary]] = [:]
  private let format: ImportFormat

  /// - Parameter earlier: Tasks from earlier imports that a link may lead to.
  init(among translations: [Translation], earlier: [Task], format: ImportFormat) {
    self.format = format
    for translation in translations {
      let task = translation.task.summary
      let ours =
        translation.record.identity == nil
        ? [] : [task.uuid.description, task.number?.description, task.number.map { "\($0.value)" }]
      for key in (ours + [translation.oldID]).compactMap({ $0.map(Self.key) }).uniqued() {
        byID[key, default: []].append(task)
      }
      for alias in (translation.record.aliases + [translation.oldID].compactMap { $0 }).map(alias).uniqued() {
        byAlias[alias, default: []].append(task)
      }
    }
    let known = Set(byID.keys)
    for task in earlier {
      guard let key = task.metadata[Metadata.importedID].map(Self.key), !known.contains(key) else { continue }
      byID[key, default: []].append(task.summary)
    }
    byID = byID.mapValues(Self.likeliest)
    byAlias = byAlias.mapValues(Self.likeliest)
  }

  /// Links that are missing or in doubt are noted and kept in metadata, and so are those that would close a cycle.
  func link(_ translations: inout [Translation]) {
    let positions = Dictionary(zip(translations.map(\.task.uuid), translations.indices)) { first, _ in first }
    for index in translations.indices {
      for (field, id) in translations[index].linkedIDs {
        let found = tasks(called: id)
        guard found.count == 1 else {
          let reason = found.isEmpty ? "is not among the records" : "is the ID of several records"
          translations[index].drop(id, from: field, because: reason)
          continue
        }
        translations[index].task.plan.add([.task(.uuid(found[0].uuid))], to: field)
      }
      for id in translations[index].blockedIDs {
        guard case let found = tasks(called: id), found.count == 1, let waiting = positions[found[0].uuid]
        else {
          translations[index].keep(id, under: Role.blocks.noun)
          continue
        }
        translations[waiting].task.plan.add([.task(.uuid(translations[index].task.uuid))], to: .blockedBy)
      }
    }
    breakCycles(in: &translations, at: positions)
  }

  private func breakCycles(in translations: inout [Translation], at positions: [UUID: Int]) {
    for cycle in Dependencies(translations.map(\.task.summary)).cycles {
      let target = cycle.tasks[0]
      guard let index = cycle.tasks.last.flatMap({ positions[$0.uuid] }), let first = positions[target.uuid]
      else { continue }
      translations[index].task.plan[cycle.field].removeAll { $0.task == .uuid(target.uuid) }
      translations[index].drop(
        translations[first].oldID ?? target.handle, from: cycle.field, because: "would create a cycle")
    }
  }

  private func tasks(called id: String) -> [TaskSummary] { byID[Self.key(id)] ?? byAlias[alias(id)] ?? [] }

  /// Of several, those that are abandoned give way.
  private static func likeliest(among tasks: [TaskSummary]) -> [TaskSummary] {
    let living = tasks.filter { $0.status != .abandoned }
    return living.count == 1 ? living : tasks
  }

  private static func key(_ id: String) -> String { String(id.folded.drop { $0 == "#" }) }

  /// Backlog.md may have changed its prefix since a link was made, and pads its numbers at will.
  private func alias(_ name: String) -> String {
    let text = name.folded
    guard format == .backlog, !text.hasPrefix("draft") else { return text }
    return text.drop { !$0.isNumber }.split(separator: ".").map { Int($0).map(String.init) ?? String($0) }
      .joined(separator: ".")
  }
}

extension Translation {
  fileprivate mutating func drop(_ id: String, from field: Plan.Field, because reason: String) {
    keep(id, under: field.key)
    record.repairs.append("Its \(field.link.noun) \(id.quoted) \(reason), and was kept as metadata.")
  }

  fileprivate mutating func keep(_ id: String, under name: String) {
    let key = Metadata.importPrefix + name
    task.metadata[key] = [task.metadata[key], id].compactMap { $0 }.joined(separator: ", ")
  }
}
