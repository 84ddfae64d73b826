import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// How a file that is not yet a proper task reads as one. Reading only shows this; a write makes it so.
struct HandMade {
  enum Kind {
    /// It has no UUID.
    case note
    /// It has the UUID of the file at this path.
    case copy(of: String)
    /// An editor saved it again under these former names.
    case lateSave([String])
  }

  let kind: Kind
  let file: TaskFile
  /// What is on disk.
  let source: [UInt8]
}

/// Turns notes, copies and late saves into tasks. Only these rare files make a read ask git anything.
struct HandMadeFiles {
  private let tracker: Tracker
  private let projects: ProjectCatalog
  private let lastCommit: LastCommit

  static func resolve(in scan: inout TaskScan, of tracker: Tracker) throws {
    var seen = Set<UUID>(minimumCapacity: scan.tasks.count)
    let repeated = Set(scan.tasks.map(\.task.uuid).filter { !seen.insert($0).inserted })
    guard !repeated.isEmpty || !scan.notes.isEmpty else { return }
    let files = try HandMadeFiles(
      tracker: tracker, projects: scan.projects, lastCommit: LastCommit(of: tracker, projects: scan.projects))
    let groups = Dictionary(grouping: scan.tasks.filter { repeated.contains($0.task.uuid) }, by: \.task.uuid)
      .values
    scan.tasks.removeAll { repeated.contains($0.task.uuid) }
    for group in groups { try files.separate(group, into: &scan) }
    for (path, bytes, note) in scan.notes {
      files.add(path, bytes, to: &scan) { (.note, try files.complete(note, at: path, bytes: bytes)) }
    }
  }

  private func add(
    _ path: String, _ bytes: [UInt8], to scan: inout TaskScan, _ make: () throws -> (HandMade.Kind, TaskFile)
  ) {
    do {
      let (kind, file) = try make()
      scan.tasks.append(
        StoredTask(task: file.task, path: path, handMade: HandMade(kind: kind, file: file, source: bytes)))
    } catch {
      scan.broken.append(BrokenFile(Problem(error).at(tracker.display(path)), path: path, bytes: bytes))
    }
  }

  private func complete(_ note: Note, at path: String, bytes: [UInt8]) throws -> TaskFile {
    if let committed = try lastCommit.task(at: path)?.task {
      // A note that was open while it became a task is saved without its front matter. A task's own file is damaged.
      guard note.hasFrontMatter || !(note.isBlank || Layout.isOurName(path, for: committed)) else {
        throw Problem(
          "The task's front matter is gone.",
          remedy: "Bring it back: git checkout HEAD -- \(tracker.display(path).shellWord)")
      }
      return try note.completed(from: committed, context: tracker.context(projects))
    }
    let (uuid, created) = try identity(of: path, bytes: bytes)
    let name = try Valid.name(Layout.stem(of: path), of: "task")
    let project = note.namesProject ? "" : try standardProject()
    let template = Task(uuid: uuid, name: name, type: .standard, project: project, created: created)
    let file = try note.completed(from: template, context: tracker.context(projects))
    var task = file.task
    task.number = try committedNumber(task.number, at: path)
    task.progress = task.progress.settled(after: nil, at: created)
    return try file.updated(to: task)
  }

  private func standardProject() throws -> String {
    do {
      return try tracker.standardProject(in: projects).key
    } catch let refusal as TransitError where refusal.code == .invalidInput {
      throw Problem(
        "The new task names no project, and there are several.",
        remedy:
          "Give it front matter with 'project: \(projects.active.first?.key ?? "")', or set a default: transit config project NAME"
      )
    }
  }

  /// A UUID and a creation time on which all clones that have the file agree.
  private func identity(of path: String, bytes: [UInt8]) throws -> (UUID, Timestamp) {
    let arrival = try lastCommit.arrival(of: path)
    let first = try arrival.flatMap { try lastCommit.bytes(at: path, in: $0.id) } ?? bytes
    let created =
      try arrival.map { Timestamp(seconds: $0.authored) }
      ?? Timestamp(milliseconds: tracker.folder.modificationTime(of: path))
    return (.derived(from: path + "\n" + String(utf8: first.filter { $0 != 0x0D })), created)
  }

  /// A typed number counts only once it has been committed.
  private func committedNumber(_ number: TaskNumber?, at path: String) throws -> TaskNumber? {
    guard let number, let committed = try lastCommit.bytes(at: path) else { return nil }
    return TaskFile.salvageIdentity(from: committed).numbers.contains(number) ? number : nil
  }

  /// Of files with one UUID, the first committed keeps it.
  private func separate(_ group: [StoredTask], into scan: inout TaskScan) throws {
    let ranked = try group.map { (stored: $0, arrival: try lastCommit.arrival(of: $0.path)) }.sorted(
      by: comesFirst
    ).map(\.stored)
    guard let keeper = ranked.first else { return }
    var lateSaves: [(path: String, base: TaskFile?)] = []
    for other in ranked.dropFirst() {
      let former = try lastCommit.taskRemoved(from: other.path).flatMap {
        $0.task.uuid == keeper.task.uuid ? $0 : nil
      }
      if former != nil || other.path == Layout.provisionalPath(uuidStart: keeper.task.uuid.short) {
        lateSaves.append((other.path, former))
        continue
      }
      let file = try tracker.readTask(at: other.path, projects: projects)
      add(other.path, file.bytes, to: &scan) {
        (.copy(of: keeper.path), try ownTask(from: file, at: other.path, original: keeper.task))
      }
    }
    guard !lateSaves.isEmpty else { return scan.tasks.append(keeper) }
    let file = try tracker.readTask(at: keeper.path, projects: projects)
    add(keeper.path, file.bytes, to: &scan) {
      (.lateSave(lateSaves.map(\.path)), try lateSaves.reduce(file, absorb))
    }
  }

  private func comesFirst(
    _ one: (stored: StoredTask, arrival: Repository.Commit?),
    _ other: (stored: StoredTask, arrival: Repository.Commit?)
  )
    throws -> Bool
  {
    if let first = one.arrival, let second = other.arrival, first.id != second.id {
      if first.committed != second.committed { return first.committed < second.committed }
      if try tracker.repository().isAncestor(first.id, of: second.id) { return true }
      if try tracker.repository().isAncestor(second.id, of: first.id) { return false }
    }
    func rank(_ stored: StoredTask) throws -> (Int, Int, Int, String) {
      let isCommitted = try lastCommit.entry(at: stored.path) != nil
      return (
        isCommitted ? 0 : 1, stored.task.number == nil ? 1 : 0,
        stored.path == Layout.path(for: stored.task) ? 0 : 1, stored.path
      )
    }
    return try rank(one.stored) < rank(other.stored)
  }

  private func ownTask(from file: TaskFile, at path: String, original: Task) throws -> TaskFile {
    var task = file.task
    (task.uuid, task.created) = try identity(of: path, bytes: file.bytes)
    task.number = task.number == original.number ? nil : try committedNumber(task.number, at: path)
    task.progress = task.progress.settled(after: original.progress, at: task.created)
    return try file.updated(to: task)
  }

  private func absorb(into file: TaskFile, _ lateSave: (path: String, base: TaskFile?)) throws -> TaskFile {
    let saved = try tracker.readTask(at: lateSave.path, projects: projects)
    return try TaskFile.merge(
      base: lateSave.base, .latest(saved), .earlier(file), ledgerNumber: file.task.number
    ).file
  }
}
