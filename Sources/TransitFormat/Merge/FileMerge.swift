import TransitModel

/// Merges three versions of a file in a tracker, whatever they turn out to hold.
package struct FileMerge {
  package enum Kind { case task, project, other }

  package enum Outcome {
    case merged([UInt8], losses: [MergeLoss])
    /// The sides are two tasks that happen to share a path.
    case differentTasks
    /// A side cannot be read by field, and the same lines were changed on both.
    case conflict
  }

  /// Starts the first line of `sideBySide`, so that a caller can tell it from other conflicts.
  package static let differentTasksMarker = "<<<<<<< ours: one task"

  private let base: [UInt8]?
  private let ours: MergeSide<[UInt8]>
  private let theirs: MergeSide<[UInt8]>
  private let context: TaskFile.Context

  package init(base: [UInt8]?, ours: MergeSide<[UInt8]>, theirs: MergeSide<[UInt8]>, zone: TimeZone) {
    (self.base, self.ours, self.theirs, context) = (base, ours, theirs, TaskFile.Context(zone: zone))
  }

  package func outcome(as kind: Kind, ledgerNumber: TaskNumber? = nil) -> Outcome {
    // What cannot be merged by field still gets a merge by line, which reports its own failure.
    let byField = Result { () throws(Problem) in
      kind == .task
        ? try mergeTasks(ledgerNumber: ledgerNumber) : kind == .project ? try mergeProjects() : nil
    }
    if case .success(let outcome?) = byField { return outcome }
    let byLine = mergeLines()
    // Two good tasks must never become a bad one without anyone being told.
    if kind == .task, case .merged(let bytes, _) = byLine, readable(task: bytes, like: nil) == nil,
      [ours, theirs].allSatisfy({ readable(task: $0.file, like: nil) != nil })
    {
      return .conflict
    }
    return byLine
  }

  /// Both sides whole, between conflict markers.
  package func sideBySide() throws(Problem) -> [UInt8] {
    let texts = try [ours, theirs].map { side throws(Problem) in
      let source = try SourceText(file: side.file)
      return source.text(0..<source.end) + (source.bytes.last == .lineFeed ? "" : "\n")
    }
    return Array(
      "\(Self.differentTasksMarker)\n\(texts[0])=======\n\(texts[1])>>>>>>> theirs: another task\n".utf8)
  }

  private func mergeTasks(ledgerNumber: TaskNumber?) throws(Problem) -> Outcome? {
    // One side may still be the note that the other has made a task of.
    let tasks = [ours, theirs].compactMap { readable(task: $0.file, like: nil)?.task }
    let template =
      tasks.first
      ?? Task(
        uuid: .derived(from: ""), name: "Note", type: .standard, project: "none",
        created: Timestamp(seconds: 0))
    guard let ourFile = readable(task: ours.file, like: template),
      let theirFile = readable(task: theirs.file, like: template)
    else { return nil }
    // A note has no UUID to go by. Without a common ancestor, only its name can say that it is the same task.
    let areUnrelatedNotes = tasks.count < 2 && base == nil && ourFile.task.name != theirFile.task.name
    guard ourFile.task.uuid == theirFile.task.uuid, !areUnrelatedNotes else { return .differentTasks }
    if tasks.isEmpty { return nil }
    let ancestor = base.flatMap { readable(task: $0, like: template) }.flatMap {
      $0.task.uuid == template.uuid ? $0 : nil
    }
    let (file, losses) = try TaskFile.merge(
      base: ancestor, MergeSide(ourFile, committed: ours.committed),
      MergeSide(theirFile, committed: theirs.committed),
      ledgerNumber: ledgerNumber)
    return .merged(file.bytes, losses: losses)
  }

  private func readable(task bytes: [UInt8], like template: Task?) -> TaskFile? {
    let attempt = Result { () throws(Problem) -> TaskFile in
      guard var template, let note = try Note(bytes: bytes) else {
        return try TaskFile(bytes: bytes, context: context)
      }
      (template.comments, template.metadata, template.plan) = ([], Metadata(), Plan())
      template.progress = Progress(entering: .idea, at: template.created)
      return try note.completed(from: template, context: context)
    }
    return attempt.success
  }

  private func mergeProjects() throws(Problem) -> Outcome {
    let ancestor = base.flatMap { bytes in Result { try ProjectFile(bytes: bytes, key: "") }.success }
    let (file, losses) = try ProjectFile.merge(
      base: ancestor, MergeSide(ProjectFile(bytes: ours.file, key: ""), committed: ours.committed),
      MergeSide(ProjectFile(bytes: theirs.file, key: ""), committed: theirs.committed))
    return .merged(file.bytes, losses: losses)
  }

  private func mergeLines() -> Outcome {
    let versions = ThreeWay(base: base, ours, theirs) { $0 }
    guard versions.isConflict else { return .merged(versions.merged, losses: []) }
    let all = [base ?? [], ours.file, theirs.file]
    guard all.allSatisfy({ !$0.contains(0) && String(validating: $0, as: UTF8.self) != nil }) else {
      return .conflict
    }
    let (text, overlaps) = LineMerge.merge(versions.map { String(utf8: $0) })
    return overlaps ? .conflict : .merged(Array(text.utf8), losses: [])
  }
}
