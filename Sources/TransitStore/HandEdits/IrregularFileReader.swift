import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// Turns notes, copies and late saves into tasks. Only these rare files make a read ask git anything.
struct IrregularFileReader {
  private let snapshot: Snapshot
  private let tests: [ContentTest]
  private let lastCommit: LastCommit

  private var workspace: Workspace { snapshot.workspace }

  static func resolve(in scan: inout TaskScan, of snapshot: Snapshot) throws {
    let repeated = repeatedUUIDs(among: scan.tasks.map(\.task.uuid))
    guard !repeated.isEmpty || !scan.notes.isEmpty else { return }
    // There will be many small questions for git, and each would cost a process.
    try snapshot.workspace.repositoryIfAny()?.useLibGit2()
    let files = try IrregularFileReader(
      snapshot: snapshot, tests: scan.tests, lastCommit: LastCommit(of: snapshot))
    let groups = Dictionary(grouping: scan.tasks.filter { repeated.contains($0.task.uuid) }, by: \.task.uuid)
      .values
    scan.tasks.removeAll { repeated.contains($0.task.uuid) }
    let separated = try groups.map { try SharedUUID($0, in: snapshot, lastCommit: files.lastCommit) }
    for group in separated { try files.addOriginal(of: group, to: &scan) }
    for group in separated { try files.addCopies(of: group, to: &scan) }
    for (path, bytes, note) in scan.notes {
      let asVersion = { try note.completed(from: $0, context: snapshot.context) }
      if !note.isBlank, try files.absorbLateSave(at: path, into: &scan, reading: asVersion) { continue }
      files.add(path, bytes, to: &scan) { try files.complete(note, at: path, bytes: bytes, among: $0) }
    }
  }

  /// Hashing every UUID would show in each list, so only those that share some of their random bits are compared.
  private static func repeatedUUIDs(among uuids: [UUID]) -> Set<UUID> {
    var counts = [UInt8](repeating: 0, count: uuids.count * 8)
    func slot(of uuid: UUID) -> Int { Int((uuid.high ^ uuid.low) % UInt64(counts.count)) }
    for place in uuids.map(slot) where counts[place] < 2 { counts[place] += 1 }
    var seen: Set<UUID> = []
    return Set(uuids.filter { counts[slot(of: $0)] > 1 && !seen.insert($0).inserted })
  }

  private func add(
    _ path: String, _ bytes: [UInt8], to scan: inout TaskScan,
    _ make: ([StoredTask]) throws -> (IrregularFile.Kind, TaskFile)
  ) {
    do {
      let (kind, file) = try make(scan.tasks)
      if let index = scan.tasks.firstIndex(where: { $0.task.uuid == file.task.uuid }) {
        scan.tasks[index] = try absorbing(file, at: path, into: scan.tasks[index])
        return
      }
      scan.tasks.append(
        StoredTask(
          file.task, path: path, tests: tests,
          irregularFile: IrregularFile(kind: kind, file: file, source: bytes)))
    } catch {
      scan.broken.append(BrokenFile(Problem(error).at(workspace.display(path)), path: path, bytes: bytes))
    }
  }

  private func complete(_ note: HandwrittenFile, at path: String, bytes: [UInt8], among tasks: [StoredTask])
    throws -> (
      IrregularFile.Kind, TaskFile
    )
  {
    let context = snapshot.context
    if let committed = try lastCommit.task(at: path) {
      let formerOwner = try FormerNames(workspace: workspace).task(at: path)
      if let owner = tasks.first(where: { $0.task.uuid == formerOwner }), formerOwner != committed.task.uuid,
        try owner.task.name == note.completed(from: committed.task, context: context).task.name
      {
        throw Problem(
          "This text belongs to \(owner.task.handle), whose file used to have this name. Saving it here overwrote \(committed.task.handle).",
          remedy:
            "Copy what is new into \(workspace.display(owner.path)), and then restore this file: \(workspace.commandToRestore(path))"
        )
      }
      if note.hasFrontMatter { return (.note, try note.completed(from: committed.task, context: context)) }
      // A note that was open while it became a task is saved without its front matter. A task's own file is damaged.
      let wasNote = formerOwner == committed.task.uuid || !Layout.isOurName(path, for: committed.task.summary)
      guard !note.isBlank, wasNote else {
        throw Problem(
          "The task's front matter is gone.",
          remedy: "Restore the file: \(workspace.commandToRestore(path))")
      }
      return try reverted(committed, at: path) { try note.completed(from: $0, context: context) }
    }
    if try workspace.isIgnored(path) {
      throw Problem(
        "Git ignores this new file, so it could never be shared.",
        remedy: "Add an exception for it to .gitignore, or move it out of the tasks folder.")
    }
    let adoption = try adoption(of: path, bytes: bytes, among: tasks)
    let file = try adoption.task(from: bytes, at: path, in: snapshot)
    var task = file.task
    task.number = try committedNumber(task.number, at: path)
    task.datedStatus = task.datedStatus.settled(after: nil, at: adoption.created)
    return (.note, try file.updated(to: task))
  }

  /// - Parameter saved: What the editor saved, given the task as it was first committed.
  private func reverted(_ committed: TaskFile, at path: String, saved: (Task) throws -> TaskFile) throws -> (
    IrregularFile.Kind, TaskFile
  ) {
    let versions = try lastCommit.versions(of: committed.task.uuid, at: path)
    return (
      .reverted, try committed.absorbing(staleSave: saved((versions.first ?? committed).task), from: versions)
    )
  }

  /// For a committed file, all clones agree on it; for any other, no two clones do.
  private func adoption(of path: String, bytes: [UInt8], among tasks: [StoredTask]) throws -> Adoption {
    let arrival =
      try lastCommit.arrival(of: path)
      ?? lastCommit.branchVersions(at: path).first { $0.bytes == bytes }.flatMap {
        try lastCommit.arrival(of: path, behind: $0.tip)
      }
    let first = try arrival.flatMap { try lastCommit.bytes(at: path, in: $0.id) } ?? bytes
    let created =
      try arrival.map { Timestamp(seconds: $0.authored) }
      ?? savingTime(of: path)
    let place = arrival == nil ? "\(workspace.folder.path)/\(path) \(created.milliseconds)" : path
    let usual = Adoption(place: place, firstBytes: first, created: created)
    func name(in version: [UInt8]) throws -> String {
      try usual.task(from: version, at: path, in: snapshot).task.name
    }
    return try usual.alternatives.first { adoption in
      guard let holder = tasks.first(where: { $0.task.uuid == adoption.uuid })?.task else { return true }
      // With this very time, it is what another clone made of the same commit: unless another note has taken the path since.
      return try arrival != nil && holder.created == created
        && [holder.name, name(in: first)].contains(name(in: bytes))
    } ?? usual
  }

  private func savingTime(of path: String) throws -> Timestamp {
    let isNeverSaved = snapshot.overlays[ExactPath(path)] != nil && !workspace.folder.contains(path)
    return try isNeverSaved
      ? workspace.environment.now : Timestamp(milliseconds: workspace.folder.modificationTime(of: path))
  }

  /// Merges a note or copy into the task that another clone has made of it, and which is now in another file.
  private func absorbing(_ file: TaskFile, at path: String, into recorded: StoredTask) throws -> StoredTask {
    let first = try adoption(of: path, bytes: file.bytes, among: [])
    let base = try first.task(from: first.firstBytes, at: path, in: snapshot)
    return try absorbing(file, from: [base], at: path, into: recorded)
  }

  /// Merges a note or copy into the task that was made of an earlier save under the same name, and then renamed.
  ///
  /// - Parameter saved: What the editor saved, given the task as it was first committed.
  /// - Returns: False if it is no such file. One that starts afresh is a new task.
  private func absorbLateSave(
    at path: String, into scan: inout TaskScan, reading saved: (Task) throws -> TaskFile
  )
    throws -> Bool
  {
    guard let uuid = try FormerNames(workspace: workspace).task(at: path),
      try lastCommit.entry(at: path) == nil,
      let index = scan.tasks.firstIndex(where: { $0.task.uuid == uuid })
    else { return false }
    let recorded = scan.tasks[index]
    let committed = try lastCommit.versions(of: uuid, at: recorded.path)
    let versions = try committed.isEmpty ? [snapshot.file(of: recorded)] : committed
    // What is wrong with it is reported when it is read as a new file.
    guard let file = Result(catching: { try saved(versions[0].task) }).success,
      versions.contains(where: { $0.task.isContinued(by: file.task) })
    else { return false }
    scan.tasks[index] = try absorbing(file, from: versions, at: path, into: recorded)
    return true
  }

  private func absorbing(
    _ file: TaskFile, from versions: [TaskFile], at path: String, into recorded: StoredTask
  )
    throws -> StoredTask
  {
    let current = try snapshot.file(of: recorded)
    let merged = try current.absorbing(staleSave: file, from: versions)
    let others: [String] = if case .sameTask(let paths) = recorded.irregularFile?.kind { paths } else { [] }
    let irregularFile = IrregularFile(
      kind: .sameTask(others + [path]), file: merged, source: recorded.irregularFile?.source ?? current.bytes)
    return StoredTask(merged.task, path: recorded.path, tests: tests, irregularFile: irregularFile)
  }

  /// A typed number counts only once it has been committed.
  private func committedNumber(_ number: TaskNumber?, at path: String) throws -> TaskNumber? {
    guard let number, let committed = try lastCommit.bytes(at: path) else { return nil }
    return TaskFile.salvageIdentity(from: committed).numbers.contains(number) ? number : nil
  }

  private func addOriginal(of files: SharedUUID, to scan: inout TaskScan) throws {
    guard let keeper = files.sameTask.first else { return }
    scan.sharedUUIDs[keeper.task.uuid] = (files.sameTask + files.copies).map(\.path)
    guard files.sameTask.count > 1 else { return scan.tasks.append(keeper) }
    add(keeper.path, try snapshot.file(at: keeper.path).bytes, to: &scan) { _ in
      (.sameTask(files.sameTask.dropFirst().map(\.path)), try files.merged(into: keeper))
    }
  }

  private func addCopies(of files: SharedUUID, to scan: inout TaskScan) throws {
    guard let keeper = files.sameTask.first else { return }
    for copy in files.copies {
      let file = try snapshot.file(at: copy.path)
      let asVersion = { try file.withIdentity(of: $0, copiedFrom: keeper.task) }
      if try absorbLateSave(at: copy.path, into: &scan, reading: asVersion) { continue }
      add(copy.path, file.bytes, to: &scan) { tasks in
        guard let committed = try lastCommit.task(at: copy.path), committed.task.uuid != keeper.task.uuid
        else {
          return (
            .copy(of: keeper.path),
            try ownTask(from: file, at: copy.path, original: keeper.task, among: tasks)
          )
        }
        return try reverted(committed, at: copy.path, saved: asVersion)
      }
    }
  }

  private func ownTask(from file: TaskFile, at path: String, original: TaskSummary, among tasks: [StoredTask])
    throws -> TaskFile
  {
    var task = file.task
    let adoption = try adoption(of: path, bytes: file.bytes, among: tasks)
    task.uuid = adoption.uuid
    task.created = adoption.created
    task.number = task.number == original.number ? nil : try committedNumber(task.number, at: path)
    task.datedStatus = task.datedStatus.settled(after: original.datedStatus, at: task.created)
    return try file.updated(to: task)
  }
}

extension TaskFile {
  /// A copy as a version of the task that has been made of it.
  fileprivate func withIdentity(of made: Task, copiedFrom original: TaskSummary) throws -> TaskFile {
    var version = task
    version.uuid = made.uuid
    version.number = made.number
    version.created = made.created
    if [made.status, original.status].contains(version.status) { version.datedStatus = made.datedStatus }
    return try updated(to: version)
  }
}
