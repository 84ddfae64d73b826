import TransitBase
import TransitModel
import TransitStore

/// The tasks that imports have brought, and where each came from.
struct EarlierImports {
  let tasks: [Task]
  /// For those that have no `ImportBase`, where history still has them.
  let asImported: [UUID: Task]
  private(set) var sources: [UUID: String] = [:]

  /// - Parameter readsHistory: Whether to look for the tasks from before there was an `ImportBase`, too.
  init(in snapshot: Snapshot, readsHistory: Bool) throws {
    let keys = [Metadata.importedID, Metadata.importedBase]
    let query = TaskQuery(.any(keys.map { .content(.metadata(key: $0, value: nil)) }))
    var tasks = try snapshot.details(of: snapshot.tasks(matching: query)).map(\.task)
    for task in tasks { sources[task.uuid] = ImportBase(of: task)?.source }
    let based = Set(sources.keys)
    let unexplained = try readsHistory ? snapshot.tasks().filter { !based.contains($0.uuid) } : []
    let arrivals = try unexplained.isEmpty ? [:] : snapshot.tasksAsImported()
    let marked = Set(tasks.map(\.uuid))
    let former = unexplained.filter { arrivals[$0.uuid] != nil }
    tasks += try snapshot.details(of: former.filter { !marked.contains($0.uuid) }).map(\.task)
    for task in former {
      sources[task.uuid] = arrivals[task.uuid].map { String($0.commit.prefix(UUID.shortLength)) }
    }
    self.tasks = tasks
    asImported = arrivals.mapValues(\.task)
  }

  func tasks(from source: String) -> [Task] { tasks.filter { sources[$0.uuid] == source } }
}
