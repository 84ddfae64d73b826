import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitStore

/// What one commit did to one task.
struct Revision {
  let commit: CommitStamp
  /// The task in each parent that has it; empty for a new one.
  let parents: [Task]
  /// Nil if the commit deleted it.
  let result: Task?
  let task: Task
}

package struct CommitStamp: Sendable {
  package let id: String
  package let author: String
  package let time: Timestamp

  package var shortID: String { String(id.prefix(8)) }
}

/// Reads the task files that commits changed, and pairs their versions by UUID, never by path.
struct RevisionReader {
  let workspace: Workspace
  let projects: ProjectCatalog

  func revisions(in diffs: [CommitDiff]) throws -> [Revision] {
    let files = diffs.flatMap(\.files).filter { Layout.kind(inRepository: $0.path) == .task }
    let tasks = try read(
      files.flatMap { file in (file.old + [file.new]).compactMap { $0.map { ($0, file.path) } } })
    return try diffs.flatMap { try revisions(in: $0, tasks: tasks) }
  }

  /// - Parameter tasks: Nil for a blob that is no readable task, and absent for a file of another kind.
  private func revisions(in diff: CommitDiff, tasks: [ObjectID: Task?]) throws -> [Revision] {
    var before = [UUID: [Task]]()
    var after = [Task]()
    var damaged = Set<UUID>()
    for file in diff.files {
      let old = try file.old.compactMap { blob -> Task? in
        guard let blob, let version = tasks[blob] else { return nil }
        return try version ?? lastReadableTask(at: file.path, before: diff.id)
      }
      for task in old { before[task.uuid, default: []].append(task) }
      guard let version = file.new.flatMap({ tasks[$0] }) else { continue }
      if let version { after.append(version) } else { damaged.formUnion(old.map(\.uuid)) }
    }
    let commit = CommitStamp(
      id: diff.id.description, author: diff.author, time: Timestamp(seconds: diff.authored))
    let kept = damaged.union(after.map(\.uuid))
    let written = after.map { Revision(commit: commit, parents: before[$0.uuid] ?? [], result: $0, task: $0) }
    let gone = before.filter { !kept.contains($0.key) }
    // The commit that leaves a marker has moved the tasks to their own branch.
    let isMove =
      try !gone.isEmpty
      && FolderRole(of: workspace.folderInRepository(), in: diff.id, workspace.repository()) == .marker
    let deleted = isMove ? [] : gone.map { Revision(commit: commit, parents: $1, result: nil, task: $1[0]) }
    // A merge may move a file out of another's way, which neither makes a task nor deletes one.
    return (diff.isMerge ? written.filter { !$0.parents.isEmpty } : written + deleted).sorted {
      $1.task.summary.hasLowerNumber(than: $0.task.summary)
    }
  }

  /// What was changed while a file was damaged shows once it has been mended.
  private func lastReadableTask(at path: String, before commit: ObjectID) throws -> Task? {
    let repository = try workspace.repository()
    let earlier = try repository.log(["-20", "--format=%H", "\(commit)^@", "--", path]).map(ObjectID.init)
    let blobs = try repository.diffs(of: earlier, touching: [path]).compactMap { $0.files.first?.new }
    let tasks = try read(blobs.map { ($0, path) })
    return blobs.lazy.compactMap { tasks[$0] ?? nil }.first
  }

  private func read(_ files: [(blob: ObjectID, path: String)]) throws -> [ObjectID: Task?] {
    try workspace.tasks(in: files, projects: projects)
  }
}
