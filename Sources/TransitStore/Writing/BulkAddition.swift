import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// Adds whole tasks and their projects with one allocation and one commit, or adds nothing.
package struct BulkAddition {
  /// A wished-for number above this would use up the counter.
  private static let highestWish = 1_000_000

  /// Tasks that are here, and what to make of each in the same commit.
  package var revision: (tasks: [UUID], change: (Task) -> Task) = ([], { $0 })
  private let writer: Writer

  package init(with writer: Writer) { self.writer = writer }

  private var workspace: Workspace { writer.workspace }

  /// A task keeps the number that it comes with if that is still to be given. Links given by UUID get their numbers.
  package func add(_ arrivals: [Task], projects: [Project], subject: String) throws -> [Task] {
    try workspace.allocating {
      let snapshot = try writer.settledSnapshot()
      let scan = try snapshot.scan()
      let present = Set(scan.tasks.map(\.task.uuid) + scan.broken.flatMap(\.uuids))
      let fresh = arrivals.filter { !present.contains($0.uuid) }
      if fresh.isEmpty, revision.tasks.isEmpty { return [] }
      var numbers = try fresh.isEmpty ? [:] : numbers(for: fresh, besides: snapshot)
      for stored in scan.tasks { numbers[stored.task.uuid] = stored.task.number }
      let tasks = fresh.map { Self.numbering($0, with: numbers) }
      try save(tasks, projects: projects, numbers: numbers, subject: subject)
      return tasks
    }
  }

  private func save(_ tasks: [Task], projects: [Project], numbers: [UUID: TaskNumber], subject: String) throws
  {
    let projectFiles = try projects.map {
      FileWrite(path: Layout.path(forProject: $0.key), bytes: try ProjectFile($0).bytes, replacing: nil)
    }
    let writes = try projectFiles + files(for: tasks)
    try writer.transact { transaction in
      let revised = try revisedTasks(in: transaction, numbers: numbers, newProjects: projects)
      var isSaved = false
      defer {
        if Interruptions.arePending {
          workspace.warn(
            isSaved ? "Too late to stop: the import is complete." : "Stopped: nothing was imported.")
        }
      }
      try transaction.save(revised, along: writes)
      isSaved = true
      workspace.environment.reportProgress("Committing", writes.count, writes.count)
      let changes = RecordedChanges(
        tasks: tasks.map { TaskChange(before: nil, after: $0) } + revised.map(\.change))
      transaction.commit(
        writes.map(\.path) + revised.flatMap(\.pathsToCommit),
        message: CommitMessage(subject, listing: changes))
    }
  }

  private func revisedTasks(in transaction: Transaction, numbers: [UUID: TaskNumber], newProjects: [Project])
    throws -> [OpenTask]
  {
    if revision.tasks.isEmpty { return [] }
    let wanted = Set(revision.tasks)
    let projects = ProjectCatalog(try transaction.snapshot.projects.all + newProjects)
    let context = TaskFile.Context(zone: workspace.environment.zone, projects: projects)
    let opener = try TaskOpener(transaction.snapshot)
    return try transaction.snapshot.scan().tasks.filter { wanted.contains($0.task.uuid) }.map { stored in
      var opened = try opener.open(stored)
      let task = Self.numberingLinks(of: revision.change(opened.file.task), with: numbers)
      opened.file = try workspace.blamingChange(at: stored.path) {
        try TaskFile(bytes: opened.file.bytes, context: context).updated(to: task)
      }
      return opened
    }
  }

  private func numbers(for tasks: [Task], besides snapshot: Snapshot) throws -> [UUID: TaskNumber] {
    var request = try snapshot.scan().numberRequest(for: tasks.map(\.uuid))
    for task in tasks where task.number?.value ?? 0 <= Self.highestWish {
      request.preferredNumbers[task.uuid] = task.number
    }
    return writer.numbersOrWarn(request, besides: snapshot)
  }

  private static func numbering(_ original: Task, with numbers: [UUID: TaskNumber]) -> Task {
    var task = original
    task.number = numbers[task.uuid]
    if let former = original.number, former != task.number, task.metadata[Metadata.importedID] == nil {
      task.metadata[Metadata.importedID] = former.description
    }
    return numberingLinks(of: task, with: numbers)
  }

  private static func numberingLinks(of original: Task, with numbers: [UUID: TaskNumber]) -> Task {
    var task = original
    for field in Plan.Field.links {
      task.plan.replaceLinks(in: field) { link in
        guard case .uuid(let uuid) = link, let number = numbers[uuid] else { return link }
        return .number(number)
      }
    }
    return task
  }

  private func files(for tasks: [Task]) throws -> [FileWrite] {
    let context = TaskFile.Context(zone: workspace.environment.zone)
    let contents = tasks.indices.parallelMapInRuns { index in
      Result { try TaskFile(tasks[index], context: context).bytes }
    }
    var taken: Set<String> = []
    return try zip(tasks, contents).map { task, bytes in
      let usual = Layout.path(for: task.summary)
      // Among thousands of provisional tasks, two UUIDs may well start alike.
      let path =
        taken.insert(usual).inserted && !workspace.folder.contains(usual)
        ? usual : "\(Layout.tasks)/task-\(task.uuid).md"
      return FileWrite(
        path: path, bytes: try workspace.blamingChange(at: path) { try bytes.get() }, replacing: nil)
    }
  }
}
