import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

extension Workspace {
  /// A wished-for number above this would use up the counter.
  private static let highestWish = 1_000_000

  /// Adds whole tasks and their projects with one allocation and one commit, or adds nothing.
  ///
  /// A task keeps the number that it comes with if that is still to be given. Blockers given by UUID get their numbers.
  package func add(_ arrivals: [Task], projects: [Project], subject: String) throws -> [Task] {
    try allocating {
      let scan = try changing { try self.scan() }
      let present = Set(scan.tasks.map(\.task.uuid) + scan.broken.flatMap(\.uuids))
      let fresh = arrivals.filter { !present.contains($0.uuid) }
      if fresh.isEmpty { return [] }
      var numbers = numbers(for: fresh, besides: scan)
      for stored in scan.tasks { numbers[stored.task.uuid] = stored.task.number }
      let tasks = fresh.map { Self.numbering($0, with: numbers) }
      let writes =
        try projects.map {
          FileWrite(path: Layout.path(forProject: $0.key), bytes: try ProjectFile($0).bytes, replacing: nil)
        } + files(for: tasks)
      try changing {
        var isSaved = false
        defer {
          if Interruptions.arePending {
            warn(isSaved ? "Too late to stop: the import is complete." : "Stopped: nothing was imported.")
          }
        }
        try save(writes)
        isSaved = true
        environment.reportProgress("Committing", writes.count, writes.count)
        commit(writes.map(\.path), message: CommitMessage(subject))
      }
      return tasks
    }
  }

  private func numbers(for tasks: [Task], besides scan: TaskScan) -> [UUID: TaskNumber] {
    var request = scan.numberRequest(for: tasks.map(\.uuid))
    for task in tasks where task.number?.value ?? 0 <= Self.highestWish {
      request.preferredNumbers[task.uuid] = task.number
    }
    do {
      return try usingRemote {
        try $0.allocate(request, firstUnused: CommittedNumbers(workspace: self).firstUnused)
      }
    } catch {
      warnOfNoNumber(error)
      return [:]
    }
  }

  private static func numbering(_ original: Task, with numbers: [UUID: TaskNumber]) -> Task {
    var task = original
    task.number = numbers[task.uuid]
    if let former = original.number, former != task.number, task.metadata[Metadata.importedID] == nil {
      task.metadata[Metadata.importedID] = former.description
    }
    task.plan.blockers = task.plan.blockers.map { blocker in
      guard case .uuid(let uuid) = blocker, let number = numbers[uuid] else { return blocker }
      return .number(number)
    }.uniqued()
    return task
  }

  private func files(for tasks: [Task]) throws -> [FileWrite] {
    let context = TaskFile.Context(zone: environment.zone)
    let contents = tasks.indices.parallelMapInRuns { index in
      Result { try TaskFile(tasks[index], context: context).bytes }
    }
    var taken: Set<String> = []
    return try zip(tasks, contents).map { task, bytes in
      let usual = Layout.path(for: task.summary)
      // Among thousands of provisional tasks, two UUIDs may well start alike.
      let path =
        taken.insert(usual).inserted && !folder.contains(usual)
        ? usual : "\(Layout.tasks)/task-\(task.uuid).md"
      return FileWrite(path: path, bytes: try refusing(at: path) { try bytes.get() }, replacing: nil)
    }
  }
}
