import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitStore
import TransitSystem

/// The committed changes to tasks on the current branch, worked out from the files' contents.
package struct Log {
  package struct Query {
    package var task: TaskReference?
    /// Its projects count by where a task was at each change. The rest goes by the tasks as they are now, finished or not.
    package var scope = TaskQuery()
    package var since: Timestamp?
    package var limit: Int?

    package init(task: TaskReference? = nil) { self.task = task }
  }

  package static let cutNote: Message =
    "History is cut off in this shallow clone. Get the rest: git fetch --unshallow"

  /// Newest first.
  package private(set) var entries: [LogEntry] = []
  /// Whether older changes may lie beyond the end of a shallow clone.
  package private(set) var isCut = false

  package init(_ query: Query, in snapshot: Snapshot) throws {
    let reader = RevisionReader(workspace: snapshot.workspace, projects: snapshot.projects)
    let keys = try reader.projects.keys(of: query.scope.projects, otherwise: [])
    var written = query.scope
    written.projects = []
    let matching = try written.isWritten ? Set(snapshot.tasks(matching: written).map(\.uuid)) : nil
    func isWanted(_ entry: LogEntry) -> Bool {
      let leftProject = entry.subject == .field(.project) ? entry.from : nil
      return entry.commit.time >= query.since ?? entry.commit.time
        && matching?.contains(entry.task.uuid) != false
        && (keys.isEmpty || keys.contains(entry.task.project) || leftProject.map(keys.contains) == true)
    }
    if let reference = query.task {
      let detail = try snapshot.task(reference)
      try follow([(detail.task.summary, detail.path)], with: reader, since: query.since)
    } else {
      try readAll(with: reader, naming: snapshot.tasks(), since: query.since, wanting: query.limit, isWanted)
    }
    entries = Array(entries.eachOnce.filter(isWanted).prefix(query.limit ?? .max))
  }

  /// The changes to some tasks, each given with its file's absolute path.
  init(of tasks: [(task: TaskSummary, path: String)], since: Timestamp? = nil, in snapshot: Snapshot) throws {
    try follow(
      tasks, with: RevisionReader(workspace: snapshot.workspace, projects: snapshot.projects), since: since)
    entries = entries.eachOnce
  }

  private mutating func readAll(
    with reader: RevisionReader, naming tasks: [TaskSummary], since: Timestamp?, wanting limit: Int?,
    _ isWanted: (LogEntry) -> Bool
  ) throws {
    let workspace = reader.workspace
    let current = tasks.keyed(by: \.uuid)
    var walk = try CommitWalk(in: workspace, since: since)
    while limit.map({ entries.eachOnce.count(where: isWanted) < $0 }) ?? true, let diffs = try walk.next() {
      entries += try reader.revisions(in: diffs).flatMap(\.entries).map { $0.naming(current) }
    }
    isCut = walk.isCut && entries.count(where: isWanted) <= limit ?? .max
  }

  /// Looks only at the paths that the tasks have had, and looks again whenever it learns of another.
  private mutating func follow(
    _ tasks: [(task: TaskSummary, path: String)], with reader: RevisionReader, since: Timestamp?
  ) throws {
    let workspace = reader.workspace
    let top = try reader.workspace.repository().workTree
    let current = tasks.map(\.task).keyed(by: \.uuid)
    var paths = Set<String>()
    var known = Set(tasks.compactMap { Path.relative($0.path, to: top) })
    known.formUnion(try tasks.map { try workspace.pathInRepository(Layout.path(for: $0.task)) })
    var lacksIndex = false
    while known != paths {
      paths = known
      var walk = try CommitWalk(in: workspace, touching: paths, since: since)
      var revisions: [Revision] = []
      while let diffs = try walk.next() {
        revisions += try reader.revisions(in: diffs).filter { current[$0.task.uuid] != nil }
      }
      let arrivals = revisions.filter(\.parents.isEmpty)
      known.formUnion(try Self.origins(of: arrivals, in: workspace))
      for revision in revisions {
        known.formUnion(
          try revision.parents.filter { $0.number != revision.task.number }.map {
            try workspace.pathInRepository(Layout.path(for: $0.summary))
          })
      }
      entries = revisions.flatMap(\.entries).map { $0.naming(current) }
      isCut = walk.isCut && Set(arrivals.map(\.task.uuid)).count < current.count
      lacksIndex = walk.lacksIndex
    }
    if lacksIndex { Self.startIndexing(in: workspace) }
  }

  /// The next look is then a quick one, and this one does not wait.
  private static func startIndexing(in workspace: Workspace) {
    do {
      try workspace.environment.programs.command(["-C", workspace.site, "log", "--index"]).startInBackground()
    } catch {
      workspace.warn("History was not indexed. \(TransitError(error).message)")
    }
  }

  /// The paths from which tasks that seem new in their commits really came.
  private static func origins(of arrivals: [Revision], in workspace: Workspace) throws -> [String] {
    let commits = arrivals.map { ObjectID($0.commit.id) }.uniqued()
    let files = try workspace.repository().diffs(of: commits, touching: [], options: ["--diff-filter=DM"])
      .flatMap(\.files)
      .filter { Layout.kind(inRepository: $0.path) == .task }.compactMap { file in
        file.old[0].map { (blob: $0, path: file.path) }
      }
    let uuids = Set(arrivals.map(\.task.uuid))
    return zip(files, try workspace.read(blobs: files)).filter {
      TaskFile.salvageIdentity(from: $1).uuids.contains(where: uuids.contains)
    }.map(\.0.path)
  }
}

extension LogEntry {
  /// With the task as it is now, if it is still here.
  fileprivate func naming(_ current: [UUID: TaskSummary]) -> LogEntry {
    var entry = self
    entry.task = current[task.uuid] ?? task
    return entry
  }
}
