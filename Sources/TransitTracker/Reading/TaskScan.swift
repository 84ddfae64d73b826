import TransitFormat
import TransitModel
import TransitSystem

/// A task and where its file is, relative to the tracker's folder.
package struct StoredTask {
  package let task: Task
  package let path: String
}

/// A file in `tasks` that is not a readable task.
struct BrokenFile {
  let problem: Problem
  /// What its name and its lines suggest. These stay taken.
  let numbers: [TaskNumber]
  let uuids: [UUID]

  init(_ problem: Problem, path: String, bytes: [UInt8] = []) {
    let salvaged = TaskFile.salvageIdentity(from: bytes)
    self.problem = problem
    numbers = salvaged.numbers + (Layout.number(suggestedBy: path).map { [$0] } ?? [])
    uuids = salvaged.uuids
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

  var highestNumber: Int {
    (tasks.compactMap(\.task.number) + broken.flatMap(\.numbers)).max()?.value ?? 0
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
    scan.broken.sort { $0.problem.path < $1.problem.path }
    for file in scan.broken { warn(file.problem.description) }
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
          scan.tasks.append(
            StoredTask(
              task: try TaskFile(bytes: bytes, context: context(scan.projects)).task, path: entryPath))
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
