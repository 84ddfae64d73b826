import TransitBase
import TransitModel
import TransitStore
import TransitSystem

/// What this clone is about to send, by task. After a kill, it tells our own change on the host from someone else's.
///
/// An entry is a list of words: those of some `Delivery`s, or of the `Base` of a task that is being published.
final class Journal {
  private let folder: Folder
  private let name: String
  private var entries: [UUID: [String]] = [:]

  /// Each branch has its own, since another has other versions of the tasks.
  init(of bridge: Bridge, in workspace: Workspace) throws {
    folder = try workspace.stateFolder(shared: true)
    name = "\(bridge.key)-\(Digest(of: try workspace.repository().currentBranch() ?? "")).journal"
    for words in String(utf8: try unlessMissing { try folder.read(name) } ?? []).lines.map(\.words) {
      guard let task = words.first.flatMap({ UUID($0) }) else { continue }
      entries[task] = Array(words.dropFirst())
    }
  }

  func hasEntry(for task: UUID) -> Bool { entries[task] != nil }

  func deliveries(for task: UUID) -> [Delivery] { entries[task, default: []].compactMap(Delivery.init) }

  func baseOfPublication(of task: UUID) -> Base? {
    entries[task].map(Base.init).flatMap { $0.publicSince == nil ? nil : $0 }
  }

  func note(_ deliveries: [Delivery], for task: UUID) throws { try set(deliveries.map(\.word), for: task) }

  func note(publicationOf task: UUID, with base: Base) throws { try set(base.words, for: task) }

  func forget(_ task: UUID) throws { try set([], for: task) }

  private func set(_ words: [String], for task: UUID) throws {
    guard entries[task, default: []] != words else { return }
    entries[task] = words.isEmpty ? nil : words
    let lines = entries.map { "\($0) \($1.joined(separator: " "))\n" }
    try folder.write(Array(lines.joined().utf8), to: name)
  }
}
