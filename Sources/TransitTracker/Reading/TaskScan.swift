import TransitFormat
import TransitModel
import TransitSystem

/// A task and where its file is, relative to the tracker's folder.
package struct StoredTask {
  package let task: Task
  package let path: String
  var handMade: HandMade?
}

/// A file in `tasks` that is not a readable task.
struct BrokenFile {
  let path: String
  let problem: Problem
  /// What its name and its lines suggest. These stay taken.
  let numbers: [TaskNumber]
  let uuids: [UUID]

  init(_ problem: Problem, path: String, bytes: [UInt8] = []) {
    (self.path, self.problem) = (path, problem)
    (numbers, uuids) = Self.identity(of: bytes, at: path)
  }

  static func identity(of bytes: [UInt8], at path: String) -> (numbers: [TaskNumber], uuids: [UUID]) {
    let salvaged = TaskFile.salvageIdentity(from: bytes)
    return (salvaged.numbers + (Layout.number(suggestedBy: path).map { [$0] } ?? []), salvaged.uuids)
  }

  func mayBe(_ reference: TaskReference) -> Bool {
    numbers.contains { reference.matches(number: $0, uuid: nil) }
      || uuids.contains { reference.matches(number: nil, uuid: $0) }
  }
}

/// Every file under `tasks`, read once.
struct TaskScan {
  let projects: ProjectCatalog
  var tasks: [StoredTask] = []
  var broken: [BrokenFile] = []
  /// Files without a UUID, before they are made into tasks.
  var notes: [(path: String, bytes: [UInt8], note: Note)] = []

  /// What is wrong with each unreadable task or project, by path.
  var problems: [String: Problem] {
    Dictionary(
      broken.map { ($0.path, $0.problem) } + projects.problems.map { (Layout.path(forProject: $0), $1) }
    ) { first, _ in first }
  }

  var highestNumber: Int { (tasks.compactMap(\.task.number) + broken.flatMap(\.numbers)).max()?.value ?? 0 }

  /// The numbers that several tasks hold.
  var sharedNumbers: [TaskNumber: [StoredTask]] {
    var seen: Set<TaskNumber> = []
    let shared = Set(tasks.compactMap(\.task.number).filter { !seen.insert($0).inserted })
    return Dictionary(
      tasks.compactMap { stored in stored.task.number.flatMap { shared.contains($0) ? ($0, [stored]) : nil }
      }, uniquingKeysWith: +)
  }

  func isTaken(_ number: TaskNumber) -> Bool { tasks.contains { $0.task.number == number } }

  /// The unreadable file that a reference means, if no readable task answers to it.
  func brokenFile(for reference: TaskReference) -> BrokenFile? {
    tasks.contains { reference.matches(number: $0.task.number, uuid: $0.task.uuid) }
      ? nil : broken.first { $0.mayBe(reference) }
  }

  mutating func add(_ bytes: [UInt8], at path: String, context: TaskFile.Context) throws(Problem) {
    do {
      tasks.append(StoredTask(task: try TaskFile(bytes: bytes, context: context).task, path: path))
    } catch {
      guard let note = try Note(bytes: bytes) else { throw error }
      notes.append((path, bytes, note))
    }
  }
}

extension Tracker {
  /// Reads every task, and warns of each file that is not one.
  func scan() throws -> TaskScan {
    let projects = try projects()
    var scan = TaskScan(projects: projects)
    // Readers take no lock, so a file may be renamed between listing and reading. Then look again.
    for attemptsLeft in (0..<20).reversed() {
      scan = TaskScan(projects: projects)
      guard let tasks = try unlessMissing({ try folder.folder(Layout.tasks) }) else { break }
      let vanished = try read(tasks, at: Layout.tasks, into: &scan)
      if vanished.isEmpty { break }
      if attemptsLeft == 0 {
        let problem = Problem("The file is listed but cannot be opened.", remedy: "Give it a name in UTF-8.")
        scan.broken += vanished.map { BrokenFile(problem.at(display($0)), path: $0) }
      }
    }
    try HandMadeFiles.resolve(in: &scan, of: self)
    scan.broken.sort { $0.problem.path < $1.problem.path }
    for file in scan.broken where warnsOfBrokenFiles { warn(file.problem.description) }
    return scan
  }

  func context(_ projects: ProjectCatalog) -> TaskFile.Context {
    TaskFile.Context(zone: surroundings.zone, projects: projects)
  }

  /// Returns the paths that were listed but are no longer there.
  private func read(_ directory: Folder, at path: String, into scan: inout TaskScan) throws -> [String] {
    var vanished: [String] = []
    for entry in try directory.entries() where !Layout.isHidden(entry.name) {
      let entryPath = Path.join(path, entry.name)
      var bytes: [UInt8] = []
      do {
        if entry.kind == .folder {
          vanished += try read(directory.folder(entry.name), at: entryPath, into: &scan)
        } else if Layout.isMarkdown(entry.name) || entry.kind == .symbolicLink {
          bytes = try directory.read(entry.name, limit: Limits.fileBytes)
          try scan.add(bytes, at: entryPath, context: context(scan.projects))
        }
      } catch let error as SystemError where error.kind == .missing {
        vanished.append(entryPath)
      } catch {
        scan.broken.append(BrokenFile(Problem(error).at(display(entryPath)), path: entryPath, bytes: bytes))
      }
    }
    return vanished
  }
}
