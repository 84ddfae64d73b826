import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// The tracker at one moment. Every query and check is a function of one, and none writes.
///
/// The projects are read at once. The tasks, their claims and their dates are each read when first needed, and then kept.
package final class Snapshot {
  package let workspace: Workspace
  package let projects: ProjectCatalog

  /// For one that is to answer many questions: its first scan keeps the tasks' texts, so that no other is needed.
  package var keepsContents = false

  /// Set under the tracker's lock, where it spares most writes a scan.
  var inventory: Inventory?

  /// As this clone last saw them, including those that have run out or been caught up with.
  package private(set) lazy var claims = ClaimMirror(of: workspace).claims()
  private lazy var sightings = ClaimMirror(of: workspace).sightings()
  private(set) lazy var statusDates: StatusDates = saved?.statusDates ?? StatusDates.forReading(in: workspace)
  private(set) lazy var knownDependencies = Result { try scan().dependencies }
  private var firstScan: TaskScan?
  /// Kept so that each keystroke in a filter has only to narrow it.
  var lastBoard: (keys: Set<String>, isFiltered: Bool, board: Board)?
  /// An editor's text for some files, by path. It counts instead of what they hold.
  let overlays: [ExactPath: [UInt8]]
  /// The snapshot of the files themselves, where there are overlays.
  private let saved: Snapshot?
  private(set) lazy var lastCommit: Result<LastCommit, any Error> =
    saved?.lastCommit ?? Result { try LastCommit(of: self) }
  /// Asked for only once there is a scan.
  private lazy var subtaskCounts = SubtaskCounts(
    among: firstScan?.tasks.compactMap { $0.task.hasPlanOrClaim ? $0.task : nil } ?? [])

  init(of workspace: Workspace, overlays: [ExactPath: [UInt8]] = [:], over saved: Snapshot? = nil) throws {
    self.workspace = workspace
    self.overlays = overlays
    self.saved = saved
    projects = try Self.readProjects(in: workspace, overlays: overlays)
  }

  /// The tracker as it would be if some texts were saved. It reads no task's file again.
  package func overlaid(with texts: [ExactPath: String]) throws -> Snapshot {
    try texts.isEmpty
      ? self : Snapshot(of: workspace, overlays: texts.mapValues { Array($0.utf8) }, over: self)
  }

  func read(_ path: String) throws -> [UInt8] {
    try overlays[ExactPath(path)] ?? workspace.folder.read(path, limit: Limits.fileBytes)
  }

  package var viewpoint: Claim.Viewpoint {
    Claim.Viewpoint(checkout: workspace.checkout.id, now: workspace.environment.now, sightings: sightings)
  }

  var context: TaskFile.Context { TaskFile.Context(zone: workspace.environment.zone, projects: projects) }

  /// Every file under `tasks`. Unless texts are kept, a test that the first scan did not try takes another.
  func scan(trying tests: [ContentTest] = []) throws -> TaskScan {
    if let firstScan, tests.allSatisfy(firstScan.tests.contains) { return firstScan }
    if let firstScan, keepsContents, firstScan.tests.isEmpty { return try trying(tests, on: firstScan) }
    let scanner = TaskScanner(snapshot: self, tests: tests)
    let scan = try saved.map { try scanner.layOverlays(on: $0.scan(trying: tests)) } ?? scanner.run()
    firstScan = firstScan ?? scan
    return scan
  }

  /// It may leave out any task whose file is named for its number, but for the one with this number.
  func scanForNumbering(including number: TaskNumber? = nil) throws -> TaskScan {
    try firstScan ?? inventory?.scan(including: number.map(Layout.path(for:)), of: self) ?? scan()
  }

  /// Reads now what the first question would.
  package func readAllTasks() throws { _ = try scan() }

  var isScanned: Bool { firstScan != nil }

  /// - Parameter kept: A scan that tried no tests.
  private func trying(_ tests: [ContentTest], on kept: TaskScan) throws -> TaskScan {
    var scan = kept
    scan.tests = tests
    let searched = kept.tasks.indices.parallelMapInRuns { [tasks = kept.tasks] place in
      tasks[place].content.map { TaskContent.passed(of: tests, by: $0) }
    }
    for (place, found) in searched.enumerated() {
      let passed = try found ?? file(of: kept.tasks[place]).task.passed(of: tests)
      if !passed.isEmpty { scan.tasks[place] = kept.tasks[place].passing(passed) }
    }
    return scan
  }

  func file(of stored: StoredTask) throws -> TaskFile {
    try stored.irregularFile?.file ?? file(at: stored.path)
  }

  /// A file as it stands, whatever other files share its UUID.
  func file(at path: String) throws -> TaskFile {
    do {
      return try TaskFile(bytes: read(path), context: context)
    } catch {
      throw Problem(error).at(workspace.display(path))
    }
  }

  /// A task with what its file does not say: its claim, and the dates of a status that was committed without them.
  /// Once all tasks have been read, it has its subtasks' count too. Setting a field copies the task, so only changes are set.
  func asShown(_ original: TaskSummary) -> TaskSummary {
    var task = original
    if !statusDates.isEmpty, case let dated = statusDates.datedStatus(of: task), dated != task.datedStatus {
      task.datedStatus = dated
    }
    if firstScan != nil, case let subtasks = subtaskCounts[task], subtasks != task.subtasks {
      task.subtasks = subtasks
    }
    if !claims.isEmpty, let claim = claims[task.uuid]?.inForce(on: task, from: viewpoint) {
      task.claim = claim
    }
    return task
  }

  func detail(of task: Task, at path: String) -> TaskDetail {
    var shown = task
    shown.summary = asShown(task.countedSummary)
    return TaskDetail(
      task: shown, project: projects[task.project], path: Path.join(workspace.folder.path, path))
  }

  /// Tells the listener of each file that is not a project.
  private static func readProjects(in workspace: Workspace, overlays: [ExactPath: [UInt8]]) throws
    -> ProjectCatalog
  {
    guard let directory = try unlessMissing({ try workspace.folder.folder(Layout.projects) }) else {
      return ProjectCatalog([])
    }
    var projects: [Project] = []
    var problems: [String: Problem] = [:]
    let paths =
      try directory.entries().map { Path.join(Layout.projects, $0.name) } + overlays.keys.map(\.text)
    for path in PathSet(paths).sorted() where Layout.kind(of: path) == .project {
      let key = Layout.stem(of: path)
      do {
        let bytes =
          try overlays[ExactPath(path)] ?? directory.read(Path.name(of: path), limit: Limits.fileBytes)
        projects.append(try ProjectFile(bytes: bytes, key: key).project)
      } catch {
        let problem = Problem(error).at(workspace.display(Layout.path(forProject: key)))
        problems[key] = problem
        workspace.environment.listener.brokenFile(problem)
      }
    }
    return ProjectCatalog(projects, problems: problems)
  }
}
