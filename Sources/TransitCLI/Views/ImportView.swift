import TransitBase
import TransitExchange
import TransitJSON
import TransitModel
import TransitTerminal
import TransitViews

/// What an import did, or would do.
struct ImportView {
  private static let previewCount = 5
  private static let mostRepeatedLines = 5

  let work: Import
  let isDryRun: Bool

  var lines: [Line] {
    let notes: [[Line]] = [
      .section("Repaired", lines(for: work.repaired.filter { !$0.isCounted })),
      .section("Not imported", lines(for: work.refused)),
      .section(
        isDryRun ? "Would update" : "Updated",
        updates.map { $0.after.handleLabel + ": " + Line(Self.phrases(for: $0).joined(separator: ", ")) }),
      .section("Kept as it is here", lines(for: work.update?.conflicts ?? [])),
    ]
    return ((isDryRun ? preview : []) + notes + [work.remarks.map { Line($0) } + totals]).spaced
  }

  var json: JSON {
    let columns: [JSON] = work.survey.columns.map {
      ["column": .string($0.title), "fields": .array($0.fields.map(JSON.string))]
    }
    let statuses: [JSON] = work.survey.statuses.map { reading, count in
      [
        "word": .string(reading.word), "status": .string(reading.status.rawValue), "count": .integer(count),
        "understood": .bool(reading.isUnderstood),
      ]
    }
    return [
      "dryRun": .bool(isDryRun), "imported": .integer(work.tasks.count),
      "alreadyPresent": .integer(work.presentCount),
      "newProjects": .array(work.newProjects.map { .string($0.name) }), "repaired": json(for: work.repaired),
      "notTaken": json(for: work.refused), "remarks": .array(work.remarks.map(JSON.string)),
      "format": .string(work.format.rawValue), "columns": .array(columns), "statuses": .array(statuses),
      "updated": .array(
        updates.map {
          JSON(identity: $0.after.summary).adding(["changes": .array(Self.phrases(for: $0).map(JSON.string))])
        }),
      "conflicts": json(for: work.update?.conflicts ?? []),
    ]
  }

  private var updates: [TaskChange] { work.update?.changes ?? [] }

  /// Fields by their names, since links have no numbers yet, and one word for the many keys that an import may keep.
  private static func phrases(for change: TaskChange) -> [String] {
    guard let before = change.before else { return [] }
    let fields = TaskField.differing(between: before, and: change.after).map { field in
      if case .metadata = field { return "metadata" }
      return field == .status ? "\(before.status.rawValue) → \(change.after.status.rawValue)" : field.key
    }
    let comments = change.after.comments.count - before.comments.count
    return fields.uniqued() + (comments > 0 ? [comments.counting("new comment")] : [])
      + (change.after.comments.starts(with: before.comments) ? [] : ["edited comments"])
  }

  private var preview: [[Line]] {
    let kept = work.survey.columns.filter { $0.fields == [ImportRequest.metadataTarget] }
    let placed = work.survey.columns.filter { $0.fields != [ImportRequest.metadataTarget] }
    let columns = Table.lines(
      placed.map { [Line($0.title.excerpt(40)), Line("→ " + $0.fields.joined(separator: ", "))] })
    let statuses = work.survey.statuses.map { reading, count in
      [
        Line(reading.word.excerpt(40)), Line("→ " + reading.status.rawValue),
        Line(count.counting("record"), .dim),
        reading.isUnderstood ? "" : Line("not understood", Style(.yellow)),
      ]
    }
    let tasks = work.tasks.prefix(Self.previewCount).map { task in
      let plan = Plan.Field.allCases.filter { !Plan.Field.links.contains($0) }.compactMap { field in
        task.plan.text(of: field).map { "\(field.key) \($0.excerpt(30))" }
      }
      return [
        Line(task.status.rawValue), Line(task.type.rawValue), Line(task.name.excerpt(60)),
        Line(plan.joined(separator: "; "), .dim),
      ]
    }
    let keptTitles = kept.map { $0.title.excerpt(40) }.joined(separator: ", ")
    return [
      .section("Columns", columns),
      .section("Kept as metadata", kept.isEmpty ? [] : [Line](text: keptTitles, width: 98)),
      .section("Statuses", Table.lines(statuses)), .section("First tasks", Table.lines(tasks)),
    ]
  }

  private var totals: [Line] {
    let numbers =
      isDryRun ? [] : [work.tasks.first, work.tasks.last].compactMap { $0?.number?.description }.uniqued()
    let open = work.tasks.count { !$0.status.isTerminal }
    var lines = [
      Line(isDryRun ? "Would import " : "Imported ", .bold) + Line(work.tasks.count.counting("task"))
        + Line(numbers.isEmpty ? "" : " as " + numbers.joined(separator: " to "))
        + Line(work.tasks.isEmpty ? "." : ": \(open) open, \(work.tasks.count - open) finished.")
    ]
    if !work.newProjects.isEmpty {
      let noun = work.newProjects.count == 1 ? "project" : "projects"
      lines.append("New \(noun): " + work.newProjects.map(\.label).joined(by: ", "))
    }
    if work.presentCount > 0 {
      let fate =
        work.update == nil
        ? "left as they are" : "\(updates.count) of them \(isDryRun ? "to be " : "")updated"
      lines.append("\(work.presentCount) here already, and \(fate).")
    }
    if !work.refused.isEmpty {
      lines.append(Line("\(work.refused.count.counting("record")) could not be imported.", Style(.red)))
    }
    return lines
  }

  /// Many records with one fault share a line. The JSON names each.
  private func lines(for notes: [ImportNote]) -> [Line] {
    let counts = notes.map(\.text).counts
    var told: Set<String> = []
    return notes.compactMap { note in
      let others = counts[note.text, default: 1] - 1
      guard others >= Self.mostRepeatedLines else { return Line(note.record + ": ", .dim) + Line(note.text) }
      guard told.insert(note.text).inserted else { return nil }
      return Line("\(note.record) and \(others) more: ", .dim) + Line(note.text)
    }
  }

  private func json(for notes: [ImportNote]) -> JSON {
    .array(notes.map { ["record": .string($0.record), "message": .string($0.text)] })
  }
}
