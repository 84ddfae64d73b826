import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

extension Workspace {
  /// Looks at every file under `tasks`, and warns of each that is not a task.
  func scan(trying tests: [ContentTest] = []) throws -> TaskScan {
    let projects = try projects()
    let reader = FolderReader(projects: projects, zone: environment.zone, tests: tests, cache: cache)
    var scan = TaskScan(projects: projects)
    // Readers take no lock, so a file may be renamed between listing and reading. Then look again.
    for attemptsLeft in (0..<20).reversed() {
      scan = TaskScan(projects: projects)
      let vanished = try readFolders(with: reader, into: &scan).filter {
        try !classifyFile(at: $0, tests: tests, into: &scan)
      }
      if vanished.isEmpty { break }
      if attemptsLeft == 0 {
        let problem = Problem("The file is listed but cannot be opened.", remedy: "Give it a name in UTF-8.")
        scan.broken += vanished.map { BrokenFile(problem.at(display($0)), path: $0) }
      }
    }
    try IrregularFileReader.resolve(in: &scan, of: self, tests: tests)
    scan.broken.sort { $0.path < $1.path }
    for file in scan.broken { environment.listener.brokenFile(file.problem) }
    lastScan = scan
    return scan
  }

  func context(_ projects: ProjectCatalog) -> TaskFile.Context {
    TaskFile.Context(zone: environment.zone, projects: projects)
  }

  /// Adds the well-formed tasks, one level of folders at a time, and returns the paths of everything else.
  private func readFolders(with reader: FolderReader, into scan: inout TaskScan) throws -> [String] {
    guard let top = try unlessMissing({ try folder.folder(Layout.tasks) }) else {
      try requireNoTasksLeftOut()
      return []
    }
    // The top folder is read along with those in it, which hold nearly all of a large tracker.
    var level =
      [Layout.tasks]
      + (try top.entries()).filter { $0.kind == .folder && Layout.matters($0) }.map {
        Path.join(Layout.tasks, $0.name)
      }
    var seen = PathSet(level)
    var unusual: [String] = []
    while !level.isEmpty {
      let results = level.parallelMap { [folder] path in
        Result { try reader.read(folder.folder(path), at: path) }
      }
      for (path, result) in zip(level, results) {
        switch result {
        case .success(let reading):
          scan.tasks += reading.tasks
          scan.withPlanProblems += reading.withPlanProblems
          unusual += reading.unusual
        case .failure(let error as SystemError) where error.kind == .missing: unusual.append(path)
        case .failure(let error): scan.broken.append(BrokenFile(Problem(error).at(display(path)), path: path))
        }
      }
      level = results.flatMap { $0.success?.subfolders ?? [] }.filter { seen.insert($0) }
    }
    return unusual
  }

  /// An empty answer would claim that there are no tasks.
  private func requireNoTasksLeftOut() throws {
    guard try GitDirectory.mayBeSparse(above: root), try repository().config.isOn("core.sparsecheckout"),
      try isCommitted(Layout.tasks)
    else { return }
    throw TransitError(
      .noTracker, "This sparse checkout leaves out the tasks.",
      remedy: "Add them: git sparse-checkout add \(try folderInRepository().shellWord)")
  }

  /// Files a path under tasks, notes or broken files. False if it is no longer there.
  private func classifyFile(at path: String, tests: [ContentTest], into scan: inout TaskScan) throws -> Bool {
    var bytes: [UInt8] = []
    do {
      bytes = try folder.read(path, limit: Limits.fileBytes)
      if let note = try HandwrittenFile(bytes: bytes) {
        scan.notes.append((path, bytes, note))
      } else {
        scan.tasks.append(
          StoredTask(
            try TaskFile(bytes: bytes, context: context(scan.projects)).task, path: path, tests: tests))
      }
    } catch let error as SystemError where error.kind == .missing {
      return false
    } catch {
      scan.broken.append(BrokenFile(Problem(error).at(display(path)), path: path, bytes: bytes))
    }
    return true
  }
}
