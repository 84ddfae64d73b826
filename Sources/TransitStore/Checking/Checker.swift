import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// A finding, and what `check --fix` does about it.
struct Diagnosis {
  enum Repair {
    /// Write these files, and then delete those.
    case write([FileWrite], removing: [String] = [])
    /// Record the file as `commit` would.
    case record
  }

  let finding: Finding
  let path: String
  var repair: Repair?

  /// Its own path, and any other that the repair touches.
  var paths: [String] {
    guard case .write(let writes, let removals) = repair else { return [path] }
    return [path] + writes.map(\.path) + removals
  }
}

/// Looks for everything that is wrong in a tracker. It changes none of its files and uses no network.
struct Checker {
  let snapshot: Snapshot
  let scan: TaskScan
  let lastCommit: LastCommit
  /// The one file that is asked about; nil for all.
  let onlyPath: String?
  /// The task in that file, if it has one.
  let onlyTask: StoredTask?

  init(_ snapshot: Snapshot, only path: String? = nil) throws {
    let scan = try snapshot.scan()
    self.snapshot = snapshot
    self.scan = scan
    lastCommit = try snapshot.lastCommit.get()
    onlyPath = path
    onlyTask = path.flatMap(scan.index(ofTaskAt:)).map { scan.tasks[$0] }
  }

  /// Those that are asked about.
  var tasks: [StoredTask] { onlyPath == nil ? scan.tasks : [onlyTask].compactMap { $0 } }

  func isAsked(about path: String) -> Bool { onlyPath?.isIdentical(to: path) ?? true }

  var workspace: Workspace { snapshot.workspace }

  func diagnoses() throws -> [Diagnosis] {
    try
      (brokenFiles() + twinProjects() + irregularFiles() + sharedNumbers()
      + misnamedFiles() + dates() + doubtfulKeys() + links() + deadLinks() + brokenViews())
      .filter { isAsked(about: $0.path) }
      .sorted { ($0.path, $0.finding.problem.line) < ($1.path, $1.finding.problem.line) }
  }

  func problem(at path: String, line: Int, _ cause: String, remedy: Message = "Fix it: \(.fix)")
    -> Problem
  {
    Problem(line: line, cause, remedy: remedy).at(workspace.display(path))
  }

  /// A finding at a line of a task. A note's own file lacks the lines that make it whole, so its line is looked up there.
  func finding(
    _ kind: Finding.Kind, _ severity: Finding.Severity, in stored: StoredTask, _ found: Problem
  ) throws -> Diagnosis {
    var text = try snapshot.file(of: stored).text
    var line = found.line
    if let source = stored.irregularFile?.source {
      let wanted = text.lines.dropFirst(line - 1).first
      text = Inspection.text(of: source)
      line = (text.lines.firstIndex { $0 == wanted } ?? 0) + 1
    }
    let problem = problem(at: stored.path, line: line, found.cause, remedy: found.remedy)
    return Diagnosis(finding: Finding(kind, severity, problem, in: text), path: stored.path)
  }

  /// Files that cannot be read, or that a merge has left unfinished.
  func brokenFiles() throws -> [Diagnosis] {
    let moves = try doubleMoves()
    let covered = PathSet(moves.flatMap(\.paths))
    return try moves + (unreadableFiles() + unmarkedConflicts()).filter { !covered.contains($0.path) }
  }

  private func unreadableFiles() throws -> [Diagnosis] {
    try scan.problems.filter { isAsked(about: $0.key.text) }.flatMap { exactPath, first -> [Diagnosis] in
      let path = exactPath.text
      // If the bytes cannot be had, the problem already says so.
      let bytes = Result { try snapshot.read(path) }.success ?? []
      if let conflict = try conflict(in: bytes, at: path, line: first.line) { return [conflict] }
      let others =
        Layout.kind(of: path) == .task
        ? Inspection.valueProblems(inTask: bytes, context: snapshot.context) : []
      return ([first] + others.map { $0.at(first.path) }.filter { $0 != first }).map {
        Diagnosis(finding: Finding(.unreadable, .error, $0, in: Inspection.text(of: bytes)), path: path)
      }
    }
  }

  private func twinProjects() -> [Diagnosis] {
    let projects = scan.projects.all
    return projects.compactMap { project in
      guard
        let twin = projects.first(where: {
          $0.key < project.key && ($0.name.folded == project.name.folded || $0.uuid == project.uuid)
        })
      else { return nil }
      let path = Layout.path(forProject: project.key)
      let sharesUUID = twin.uuid == project.uuid
      let problem = problem(
        at: path, line: 1, "The project \(twin.key) has the same \(sharesUUID ? "uuid" : "name").",
        remedy: sharesUUID ? "Give this one a new UUID." : "Rename one of them.")
      return Diagnosis(
        finding: Finding(
          sharesUUID ? .duplicateUUID : .duplicateProject, sharesUUID ? .error : .warning, problem),
        path: path)
    }
  }

  private func irregularFiles() -> [Diagnosis] {
    tasks.compactMap { stored in
      guard let irregularFile = stored.irregularFile else { return nil }
      let text = Inspection.text(of: irregularFile.source)
      let finding: Finding
      switch irregularFile.kind {
      case .note:
        let problem = problem(
          at: stored.path, line: 1, "This new file is not a full task yet.",
          remedy: "Make it a task: \(.commit)")
        finding = Finding(
          .newFile, .warning, problem, in: text,
          fix: Finding.Fix("Make it a task", from: text, to: irregularFile.file.text))
      case .reverted:
        let problem = problem(
          at: stored.path, line: 1, "This task's file was overwritten with an earlier version of itself.")
        finding = Finding(
          .newFile, .error, problem, in: text,
          fix: Finding.Fix("Merge it into the task", from: text, to: irregularFile.file.text))
      case .copy(let original):
        let problem = problem(
          at: stored.path, line: irregularFile.file.uuidLine,
          "\(workspace.display(original)) has the same uuid.")
        finding = Finding(
          .duplicateUUID, .error, problem, in: text,
          fix: Finding.Fix("Make it a task of its own", from: text, to: irregularFile.file.text))
      case .sameTask(let paths):
        let cause =
          "\(paths.map(workspace.display).listed("and")) has the same uuid, and is another version of this task."
        finding = Finding(
          .duplicateUUID, .error, problem(at: stored.path, line: irregularFile.file.uuidLine, cause),
          in: text,
          fix: Finding.Fix("Merge the two"))
      }
      return Diagnosis(finding: finding, path: stored.path, repair: .record)
    }
  }

  private func sharedNumbers() throws -> [Diagnosis] {
    try scan.sharedNumbers.flatMap { number, holders in
      try holders.map { stored in
        let others = holders.filter { $0 !== stored }.map { workspace.display($0.path) }.sorted()
        let file = try snapshot.file(of: stored)
        let problem = problem(
          at: stored.path, line: file.numberLine, "\(number) is also the number of \(others.listed("and")).")
        let fix = Finding.Fix("Renumber the task that does not own this number")
        return Diagnosis(
          finding: Finding(.duplicateNumber, .error, problem, in: file.text, fix: fix), path: stored.path,
          repair: .record)
      }
    }
  }

  private func misnamedFiles() throws -> [Diagnosis] {
    let misnamed = try tasks.compactMap { stored -> (StoredTask, TaskNumber)? in
      guard let suggested = Layout.number(suggestedBy: stored.name),
        stored.task.number ?? suggested != suggested
      else { return nil }
      // A renumbered task keeps its file's name on purpose, and says so.
      return try Renumbering.all(of: snapshot.file(of: stored).task).contains { $0.old == suggested }
        ? nil : (stored, suggested)
    }
    return try misnamed.map { stored, suggested in
      let file = try snapshot.file(of: stored)
      let cause = "The file is named for \(suggested), but its id is \(stored.task.handle)."
      guard lastCommit.exists, try lastCommit.task(at: stored.path)?.task.number != stored.task.number else {
        let problem = problem(
          at: stored.path, line: file.numberLine, cause,
          remedy:
            "Transit uses the id and ignores the file's name. Rename the file only if nobody has unmerged edits of it."
        )
        return Diagnosis(finding: Finding(.fileName, .warning, problem, in: file.text), path: stored.path)
      }
      let problem = problem(at: stored.path, line: file.numberLine, cause)
      let fix = Finding.Fix("Restore the task's assigned number")
      return Diagnosis(
        finding: Finding(.fileName, .error, problem, in: file.text, fix: fix), path: stored.path,
        repair: .record)
    }
  }
}

extension Snapshot {
  /// - Parameter path: Nil for the whole tracker. For one file, git is asked only what is quick or already known.
  package func findings(in path: String? = nil) throws -> [Finding] {
    try Checker(self, only: path).diagnoses().map(\.finding)
  }
}
