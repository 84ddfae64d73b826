import TransitBase
import TransitFormat
import TransitModel
import TransitSystem

/// What `recordHandEdits` committed.
package struct RecordedChanges {
  package var tasks: [TaskChange] = []
  package var deleted: [Task] = []
  /// Projects and the tracker's own files: what each is called, and what happened to it.
  package var others: [(name: String, summary: String)] = []
  /// Edited files that cannot be read, and were left uncommitted.
  package var skipped: [Problem] = []
  package var leftOut: [LeftOutFile] = []
  var paths: [String] = []

  package static var empty: RecordedChanges { RecordedChanges() }

  package var isEmpty: Bool { paths.isEmpty }

  /// Adds what a later pass recorded. What that left out is all that is left out.
  package mutating func append(_ later: RecordedChanges) {
    tasks += later.tasks
    deleted += later.deleted
    others += later.others
    paths += later.paths
    skipped = later.skipped
    leftOut = later.leftOut
  }
}

extension Workspace {
  /// Applies the rules to hand edits, makes tasks of new files, and commits it all.
  ///
  /// - Parameters:
  ///   - only: The paths to record; nil for all.
  ///   - givingNumbers: False leaves new tasks provisional, for a caller that will number them.
  ///   - trusted: Files whose numbers were committed before, under another name.
  package func recordHandEdits(
    only: PathSet? = nil, givingNumbers: Bool = true, trustingNumbersIn trusted: PathSet = []
  ) throws -> RecordedChanges {
    var paths = only
    if givingNumbers {
      let settled = try changing { try settleHandEdits(only: only, trusted: trusted) }
      let chosen = try only.map { only in
        Set(try scan().tasks.filter { only.contains($0.path) }.map(\.task.uuid))
      }
      let numbered = giveNumbersIfPossible(on: .recording(chosen))
      paths?.formUnion(settled.paths + numbered.map(\.path))
    }
    return try changing {
      let recording = try settleHandEdits(only: paths, trusted: trusted)
      warn(ofLeftOut: recording.leftOut)
      for task in recording.deleted {
        warn(
          "\(task.handle) was deleted by hand. To keep a task's record, abandon it instead: \(.abandon)"
        )
      }
      if !recording.isEmpty, mayCommit {
        try commitOrThrow(recording.paths, message: CommitMessage(recording))
      }
      return recording
    }
  }

  /// Rewrites the files that need it. Doing so again changes nothing.
  private func settleHandEdits(only: PathSet?, trusted: PathSet) throws -> RecordedChanges {
    if only == nil { try addFormatterSettings() }
    let scan = try scan()
    let opener = try TaskOpener(self, projects: scan.projects, trusted: trusted, depth: .whole)
    try opener.dates.complete(for: scan.tasks, in: self)
    let files = try PendingFiles(of: self)
    let pending = files.paths.filter { only?.contains($0) ?? true }
    let isPending = PathSet(pending).contains
    let chosen = scan.tasks.filter { stored in
      let isIncomplete =
        stored.irregularFile != nil || opener.dates.datedStatus(of: stored.task) != stored.task.datedStatus
      return isPending(stored.path) || (isIncomplete && only?.contains(stored.path) ?? true)
    }
    var opened = try chosen.sorted { $0.task.hasLowerNumber(than: $1.task) }.map(opener.open)
    try save(opened)
    // Once it is committed, a file that is named for a number which it will not get would keep that name.
    for index in opened.indices where opened[index].file.task.number == nil {
      opened[index].path = try renameIfUncommitted(opened[index].path, for: opened[index].file.task.summary)
    }
    var recording = RecordedChanges(tasks: opened.map(\.change), paths: opened.flatMap(\.pathsToCommit))
    recording.leftOut = only == nil ? files.leftOut : []
    let problems = scan.problems
    let recorded = PathSet(recording.paths)
    let mayBeMoved = Set(scan.broken.flatMap(\.uuids))
    for path in pending where !recorded.contains(path) {
      if let problem = problems[ExactPath(path)] {
        recording.skipped.append(problem)
      } else if Layout.kind(of: path) == .task, let task = try opener.lastCommit.task(at: path)?.task,
        !folder.contains(path)
      {
        guard !mayBeMoved.contains(task.uuid) else { continue }
        if !scan.tasks.contains(where: { $0.task.uuid == task.uuid }) { recording.deleted.append(task) }
        recording.paths.append(path)
      } else if try folder.contains(path) || opener.lastCommit.entry(at: path) != nil {
        recording.others.append(try describe(path, projects: scan.projects, lastCommit: opener.lastCommit))
        recording.paths.append(path)
      }
    }
    return recording
  }

  private func describe(_ path: String, projects: ProjectCatalog, lastCommit: LastCommit) throws -> (
    name: String, summary: String
  ) {
    let old = try lastCommit.bytes(at: path)
    let verb = !folder.contains(path) ? "delete" : old == nil ? "add" : "edit"
    guard Layout.kind(of: path) == .project, verb != "delete" else { return (path, verb) }
    let key = Layout.stem(of: path)
    let before = old.map { bytes in
      Result { try ProjectFile(bytes: bytes, key: key) }.success?.project ?? projects[key]
    }
    return ("Project \(key)", CommitMessage.summary(projects[key].phrases(since: before)))
  }
}
