import TransitBase
import TransitModel
import TransitSystem

/// A task, and where its file is in the tracker's folder.
package struct LocatedTask {
  package let task: TaskSummary
  package let path: String
}

extension Snapshot {
  /// One task. Normally this opens only its own file.
  package func task(_ reference: TaskReference) throws -> TaskDetail {
    try expectedTask(reference) ?? detail(of: find(reference))
  }

  /// The absolute path of a task's file, even if that cannot be read.
  package func path(of reference: TaskReference) throws -> String {
    if let expected = expectedTask(reference) { return expected.path }
    return Path.join(
      workspace.folder.path, try scan().brokenFile(for: reference)?.path ?? find(reference).path)
  }

  /// Where each task's file is, as git names it.
  package func pathsInRepository() throws -> [UUID: String] {
    let folder = try workspace.repositoryIfAny() == nil ? Layout.folderName : workspace.folderInRepository()
    return try scan().tasks.keyed(by: \.task.uuid).mapValues { Path.join(folder, $0.path) }
  }

  /// The tasks that some references name, in one pass. A reference that names none, or several, is left out.
  package func locate(_ references: Set<TaskReference>) throws -> [TaskReference: LocatedTask] {
    if references.isEmpty { return [:] }
    let numbers = Set(references.filter { $0.uuidStart == nil }.compactMap(\.number))
    let byShortUUID = Dictionary(grouping: references.filter { $0.uuidStart != nil }) {
      String($0.description.prefix(UUID.shortLength))
    }
    var found: [TaskReference: [StoredTask]] = [:]
    for stored in try scan().tasks {
      if let number = stored.task.number, numbers.contains(number) {
        found[TaskReference(number), default: []].append(stored)
      }
      // Spelling each task's UUID would be most of the work.
      if byShortUUID.isEmpty { continue }
      for reference in byShortUUID[stored.task.uuid.short, default: []]
      where reference.matches(number: nil, uuid: stored.task.uuid) {
        found[reference, default: []].append(stored)
      }
    }
    return found.compactMapValues { $0.count == 1 ? LocatedTask(task: $0[0].task, path: $0[0].path) : nil }
  }

  package func task(at path: String) throws -> LocatedTask? {
    let scan = try scan()
    return scan.index(ofTaskAt: path).map { LocatedTask(task: scan.tasks[$0].task, path: path) }
  }

  package func detail(of located: LocatedTask) throws -> TaskDetail {
    let scan = try scan()
    return try detail(
      of: scan.index(ofTaskAt: located.path).map { scan.tasks[$0] } ?? find(TaskReference(located.task.uuid)))
  }

  func detail(of stored: StoredTask) throws -> TaskDetail {
    detail(of: try file(of: stored).task, at: stored.path)
  }

  /// The one task that a reference names.
  func find(_ reference: TaskReference) throws -> StoredTask {
    let scan = try scan(toFind: reference)
    let matches = try reference.issueNumber.map(tasks(linkedToIssue:)) ?? scan.tasks(named: reference)
    let missing = MissingTask(reference: reference, workspace: workspace)
    guard let match = try matches.first ?? missing.provisionalTask(in: scan) else {
      throw try scan.brokenFile(for: reference)?.problem.refusal ?? missing.refusal()
    }
    guard matches.count <= 1 else {
      let choices = matches.sorted { $0.task.isOlder(than: $1.task) }.map {
        "\($0.task.uuid) (\(workspace.display($0.path)))"
      }
      throw TransitError(
        .ambiguousTask, "\(reference) names \(matches.count) tasks.",
        remedy: "Use a UUID: \(choices.listed("or"))."
          + (reference.number != nil && reference.uuidStart == nil
            ? " To give each its own number: \(.commit)" : ""))
    }
    return match
  }

  /// Like `find` for each, without a pass over all tasks for every one of many.
  func find(all references: [TaskReference]) throws -> [StoredTask] {
    guard references.count > 8 else { return try references.map(find) }
    var holders: [TaskReference: [StoredTask]] = [:]
    for stored in try scan().tasks {
      for name in [TaskLink(stored.task), .uuid(stored.task.uuid)].uniqued() {
        holders[name.reference, default: []].append(stored)
      }
    }
    return try references.map { reference in
      try holders[reference].flatMap { $0.count == 1 ? $0[0] : nil } ?? find(reference)
    }
  }

  private func scan(toFind reference: TaskReference) throws -> TaskScan {
    let isExact = reference.uuidStart.map { UUID($0) != nil } ?? (reference.number != nil)
    guard isExact else { return try scan() }
    let nearby = try scanForNumbering(including: reference.number)
    return try nearby.tasks(named: reference).isEmpty ? scan() : nearby
  }

  private func tasks(linkedToIssue number: Int) throws -> [StoredTask] {
    let test = ContentTest.linkedIssue(number)
    return try scan(trying: [test]).tasks.filter { stored in
      try stored.passed.contains(test) && file(of: stored).task.issueLinks.contains { $0.number == number }
    }
  }

  /// The task in the file whose name fits the reference, if the file agrees.
  private func expectedTask(_ reference: TaskReference) -> TaskDetail? {
    guard
      let path = reference.uuidStart.map(Layout.provisionalPath) ?? reference.number.map(Layout.path(for:)),
      // Whatever is wrong with the file, the scan that follows reports it.
      let file = Result(catching: { try file(at: path) }).success,
      reference.matches(number: file.task.number, uuid: file.task.uuid),
      !hasLateSave(file.task, besides: path)
    else { return nil }
    return detail(of: file.task, at: path)
  }

  private func hasLateSave(_ task: Task, besides path: String) -> Bool {
    let formerPath = Layout.provisionalPath(uuidStart: task.uuid.short)
    return formerPath != path && workspace.folder.contains(formerPath)
  }
}
