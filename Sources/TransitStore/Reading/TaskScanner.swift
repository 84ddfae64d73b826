import TransitBase
import TransitFormat
import TransitGit
import TransitModel
import TransitSystem

/// Looks at every file under `tasks`, and tells the listener of each that is not a task.
struct TaskScanner {
  private static let attempts = 20

  let snapshot: Snapshot
  let tests: [ContentTest]
  var findsMentions = false

  private var workspace: Workspace { snapshot.workspace }

  /// Like `run`, but it tells the listener nothing.
  func read() throws -> TaskScan {
    var scan = try readFiles()
    try IrregularFileReader.resolve(in: &scan, of: snapshot)
    scan.broken.sort { $0.path < $1.path }
    return scan
  }

  /// Some files just as they are, as far as they exist.
  func read(only paths: [String]) throws -> TaskScan {
    var scan = TaskScan(projects: snapshot.projects, tests: tests)
    scan.isHeldByUnreadFile = { [folder = workspace.folder] number in
      let path = Layout.path(for: number)
      return !paths.contains(path) && folder.contains(path)
    }
    for path in paths { _ = try classifyFile(at: path, into: &scan) }
    return scan
  }

  func run() throws -> TaskScan {
    let scan = try read()
    for file in scan.broken { workspace.environment.listener.brokenFile(file.problem) }
    workspace.environment.listener.scanned(scan.tasks)
    return scan
  }

  /// A scan of the files, with the snapshot's overlays in the place of theirs.
  func layOverlays(on saved: TaskScan) throws -> TaskScan {
    let paths = snapshot.overlays.keys.map(\.text).filter { Layout.kind(of: $0) == .task }.sorted()
    var scan = saved
    scan.projects = snapshot.projects
    scan.notes = []
    for path in paths {
      if let index = scan.index(ofTaskAt: path) { scan.tasks.remove(at: index) }
      scan.broken.removeAll { $0.path == path }
      _ = try classifyFile(at: path, into: &scan)
    }
    scan.withDoubtfulKeys += paths
    try IrregularFileReader.resolve(in: &scan, of: snapshot)
    return scan
  }

  /// Readers take no lock, so a file may be renamed between listing and reading. Then this looks again.
  private func readFiles(attempt: Int = 1) throws -> TaskScan {
    let reader = FolderReader(
      projects: snapshot.projects, zone: workspace.environment.zone, tests: tests,
      findsMentions: findsMentions, keepsContents: snapshot.keepsContents, cache: workspace.cache)
    var scan = TaskScan(projects: snapshot.projects, tests: tests)
    let vanished = try readFolders(with: reader, into: &scan).filter {
      try !classifyFile(at: $0, into: &scan)
    }
    if !vanished.isEmpty, attempt < Self.attempts { return try readFiles(attempt: attempt + 1) }
    let problem = Problem("The file is listed but cannot be opened.", remedy: "Give it a name in UTF-8.")
    scan.broken += vanished.map { BrokenFile(problem.at(workspace.display($0)), path: $0) }
    return scan
  }

  /// Adds the well-formed tasks, one level of folders at a time, and returns the paths of everything else.
  private func readFolders(with reader: FolderReader, into scan: inout TaskScan) throws -> [String] {
    guard let top = try unlessMissing({ try workspace.folder.folder(Layout.tasks) }) else {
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
      let results = level.parallelMap { [folder = workspace.folder] path in
        Result { try reader.read(folder.folder(path), at: path) }
      }
      for (path, result) in zip(level, results) {
        switch result {
        case .success(let reading):
          scan.tasks += reading.tasks
          scan.withDoubtfulKeys += reading.withDoubtfulKeys
          unusual += reading.unusual
        case .failure(let error as SystemError) where error.kind == .missing: unusual.append(path)
        case .failure(let error):
          scan.broken.append(BrokenFile(Problem(error).at(workspace.display(path)), path: path))
        }
      }
      level = results.flatMap { $0.success?.subfolders ?? [] }.filter { seen.insert($0) }
    }
    return unusual
  }

  /// An empty answer would claim that there are no tasks.
  private func requireNoTasksLeftOut() throws {
    if workspace.ownBranch != nil, try workspace.isCommitted(Layout.tasks) {
      throw TransitError(
        .noTracker, "\(workspace.display(Layout.tasks)) has been deleted.",
        remedy: "Restore it: \(workspace.commandToRestore(Layout.tasks))")
    }
    guard try GitDirectory.mayBeSparse(above: workspace.root),
      try workspace.repository().config.isOn("core.sparsecheckout"),
      try workspace.isCommitted(Layout.tasks)
    else { return }
    throw TransitError(
      .noTracker, "This sparse checkout leaves out the tasks.",
      remedy: "Add them: git sparse-checkout add \(try workspace.folderInRepository().shellWord)")
  }

  /// Files a path under tasks, notes or broken files. False if it is no longer there.
  private func classifyFile(at path: String, into scan: inout TaskScan) throws -> Bool {
    var bytes: [UInt8] = []
    do {
      bytes = try snapshot.read(path)
      if let note = try HandwrittenFile(bytes: bytes) {
        scan.notes.append((path, bytes, note))
      } else {
        scan.tasks.append(
          StoredTask(
            try TaskFile(bytes: bytes, context: snapshot.context).task, path: path, tests: tests))
      }
    } catch let error as SystemError where error.kind == .missing {
      return false
    } catch {
      scan.broken.append(BrokenFile(Problem(error).at(workspace.display(path)), path: path, bytes: bytes))
    }
    return true
  }
}
