import TransitBase
import TransitModel

extension TaskFile {
  /// Who signs the comments that Transit itself writes.
  package static let noteAuthor = "Transit"
  /// The first line of the comment that lists the values which gave way in a merge.
  package static let mergeNoteTitle = "Changed in two places at once."
  /// Starts the two versions of lines that both sides of a merge had changed in a description.
  package static let overlapTitle = "**Edited in two places. One version:**"

  /// Merges two versions of one task by field. Swapping the sides gives the same bytes.
  ///
  /// - Parameter ledgerNumber: The number to keep, should the sides have been given different ones.
  package static func merge(
    base: TaskFile?, _ one: MergeSide<TaskFile>, _ other: MergeSide<TaskFile>, ledgerNumber: TaskNumber? = nil
  )
    throws(Problem) -> (file: TaskFile, losses: [MergeLoss])
  {
    let files = ThreeWay(base: base, one, other, bytes: \.bytes)
    let versions = files.map(\.bytes)
    guard versions.isConflict else {
      return (versions.merged == versions.winner ? files.winner : files.loser, [])
    }
    var losses: [MergeLoss] = []
    let winner = files.winner.task
    let loser = files.loser.task
    let ancestor = base?.task.advanced(toWhatIsAgreedIn: winner, and: loser)
    var task = ThreeWay(base: ancestor, winner: winner, loser: loser).mergedTask(
      ledgerNumber: ledgerNumber, losses: &losses)
    if base == nil { task.dropLabels(takenBackIn: winner, or: loser) }
    let layouts = LayoutMerge(files: files.map(\.markdown))
    let layout = try layouts.layout(losses: &losses) { bytes throws(Problem) in
      try TaskFile(bytes: bytes, context: one.file.context)
    }
    for field in Plan.Field.allCases {
      // In the layout's order, a list's lines can stay where they are.
      task.plan[field] = task.plan[field].ordered(like: layout.task.plan[field])
      // The layout has merged the values that cannot be read. This only notes one that lost.
      _ = files.map { $0.unreadableText(of: field) }.mergedOptional(as: field.key, losses: &losses) { $0 }
    }
    let lostValues = losses.filter { $0 != .overlappingDescriptions }
    if !lostValues.isEmpty {
      // Not the clock: every clone that makes this merge must write the same note.
      let times =
        [one, other].map(\.file.task.datedStatus.changed) + task.comments.compactMap(\.created)
      let lines = [mergeNoteTitle] + lostValues.map { "- \($0)" }
      task.comments.append(
        TaskComment(
          author: noteAuthor, created: times.max(), text: lines.joined(separator: "\n")))
    }
    let merged = try layout.updated(to: task, spellingCommentsAsIn: [files.winner, files.loser])
    return (try TaskFile(layouts.restoringComments(in: merged.markdown), context: merged.context), losses)
  }

  /// Both sides' changes to a description. Nil if they changed the same lines.
  package static func mergeDescriptions(base: String, _ one: String, _ other: String) -> String? {
    var losses: [MergeLoss] = []
    let text = LineMerge.merge(descriptions: ThreeWay(base: base, winner: one, loser: other), losses: &losses)
    return losses.isEmpty ? text : nil
  }

  /// Takes in what an editor saved from an outdated buffer, without undoing what has changed since it was opened.
  ///
  /// - Parameter versions: What the buffer may have been loaded from, oldest first. The most similar is taken.
  package func absorbing(staleSave saved: TaskFile, from versions: [TaskFile]) throws(Problem) -> TaskFile {
    let base = versions.map(\.text).indexOfNearest(to: saved.text).map { versions[$0] }
    let merged = try Self.merge(base: base, .prevailing(saved), MergeSide(self), ledgerNumber: task.number)
      .file
    // The buffer may be older than any version, so what it lacks was not necessarily deleted.
    var kept = merged.task
    kept.comments = ThreeWay(base: nil, winner: task.comments, loser: kept.comments).mergedComments
    for field in Plan.Field.allCases where kept.plan[field].isEmpty {
      kept.plan[field] = task.plan[field]
    }
    for (key, value) in task.metadata.entries where kept.metadata[key] == nil { kept.metadata[key] = value }
    return try merged.updated(to: kept)
  }
}

extension ThreeWay<Task> {
  fileprivate func mergedTask(ledgerNumber: TaskNumber?, losses: inout [MergeLoss]) -> Task {
    var task = winner
    let favoured =
      ledgerNumber != nil && loser.number == ledgerNumber
      ? ThreeWay(base: base, winner: loser, loser: winner) : self
    task.number = favoured.map(\.number).mergedOptional(as: "id", losses: &losses, spell: \.description)
    task.datedStatus = map(\.datedStatus).mergedStatus(losses: &losses)
    task.name = map(\.name).merged(as: "name", losses: &losses) { $0 }
    task.type = map(\.type).merged(as: "type", losses: &losses, spell: \.rawValue)
    task.project = map(\.project).merged(as: "project", losses: &losses) { $0 }
    task.created = map(\.created).isConflict ? min(winner.created, loser.created) : map(\.created).merged
    task.description = LineMerge.merge(descriptions: map(\.description), losses: &losses)
    task.plan = map(\.plan).mergedPlan(losses: &losses)
    for key in (winner.metadata.keys + loser.metadata.keys).uniqued() {
      task.metadata[key] = map { $0.metadata[key] }.mergedMetadata(at: key, losses: &losses)
    }
    task.comments = map(\.comments).mergedComments
    return task
  }
}

extension ThreeWay<String?> {
  /// A link's base has a word for each field and comment, which must follow that one through the merge.
  fileprivate func mergedMetadata(at key: String, losses: inout [MergeLoss]) -> String? {
    guard key.hasPrefix(IssueLink.baseKeyStart), isConflict, winner != nil, loser != nil else {
      return mergedOptional(as: key, losses: &losses) { $0 }
    }
    return map { $0?.words ?? [] }.mergedSet().sorted().joined(separator: " ")
  }
}

extension ThreeWay<Plan> {
  fileprivate func mergedPlan(losses: inout [MergeLoss]) -> Plan {
    var plan = Plan()
    for field in Plan.Field.allCases {
      let values = map { $0[field] }
      if field.kind.isList {
        plan[field] = values.mergedSet()
      } else if let value = values.map(\.first).mergedOptional(
        as: field.key, losses: &losses, spell: \.description)
      {
        plan[field] = [value]
      }
    }
    return plan
  }
}

extension ThreeWay<DatedStatus> {
  fileprivate func mergedStatus(losses: inout [MergeLoss]) -> DatedStatus {
    guard isConflict else { return merged }
    func recency(_ side: DatedStatus) -> Int {
      let isHandEdit = base.map { $0.status != side.status && $0.changed == side.changed } ?? false
      return isHandEdit ? .max : side.changed.milliseconds
    }
    let (kept, lost) = recency(loser) > recency(winner) ? (loser, winner) : (winner, loser)
    if kept.status != lost.status {
      losses.append(MergeLoss(field: "status", kept: kept.status.rawValue, lost: lost.status.rawValue))
    }
    // A hand edit takes over the time that it beat. When it is dated, it then comes after that.
    return DatedStatus(
      status: kept.status, changed: max(kept.changed, lost.changed), completed: kept.completed)
  }
}

extension TaskComment {
  /// Whether it is the one that lists the values which gave way in a merge.
  package var isMergeNote: Bool { author == TaskFile.noteAuthor && text.hasPrefix(TaskFile.mergeNoteTitle) }
}
