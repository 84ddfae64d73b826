import TransitBase
import TransitModel
import TransitTerminal

/// A commit's message: a subject that reads well in `git log --oneline`, the details below it, and trailers.
struct CommitMessage {
  private static let subjectColumns = 72
  /// Less of a name than this would say nothing.
  private static let shortestNameColumns = 6
  private static let mostItemsNamed = 4
  /// More would leave no room to say what changed.
  private static let longestOwners = 40
  /// What is said of a change about which nothing more is known.
  private static let plainEdit = "edit"

  private let subject: String
  /// What follows the subject in brackets, as far as there is room.
  private var taskNames: [String] = []
  private var details: [String] = []
  private var trailers: [String] = []

  init(_ subject: String) { self.subject = subject }

  init(_ changes: [TaskChange], trailer: String? = nil) {
    self.init(RecordedChanges(tasks: changes))
    trailers += [trailer].compactMap { $0 }
  }

  init(project: Project, before: Project?) {
    self.init("Project \(project.key): \(Self.summary(project.phrases(since: before)))")
  }

  init(_ recording: RecordedChanges) {
    let items = recording.items
    guard items.count > 1 else {
      self.init(items.first?.line ?? "Tidy the tracker's files")
      taskNames = items.compactMap(\.taskName)
      let edited = recording.tasks.filter { $0.before != nil }
      trailers = edited.map { TaskTrailer.nameLabel + $0.after.name } + recording.trailers
      return
    }
    self.init(Self.subject(forSeveral: items, in: recording), listing: recording)
    taskNames = recording.tasks.map(\.after.name).uniqued().filter { !subject.contains(": " + $0) }
  }

  /// With a line for each task or other file.
  init(_ subject: String, listing recording: RecordedChanges) {
    self.init(subject)
    details = recording.items.map { item in item.line + (item.taskName.map { " (\($0))" } ?? "") }
    trailers = recording.trailers
  }

  init(undoing subject: String, trailer: String, by recording: RecordedChanges) {
    // The names are taken off and put back, so that a cut leaves their brackets whole.
    let names = recording.tasks.map(\.after.name).uniqued()
    let start = Self.subject(subject, without: names)
    self.init("Undo " + start, listing: recording)
    taskNames = start == subject ? [] : names
    trailers.append(trailer)
  }

  /// Users' text is flattened, so that it cannot add a line or a terminal command, or close an issue.
  var text: String {
    let whole = Self.flattened(subject)
    let shortened = Self.cut(whole, to: Self.subjectColumns)
    let body = (shortened != whole && details.count <= 1 ? [whole] : []) + details
    let paragraphs = [[shortened + bracketedNames(after: shortened)], body, trailers].filter { !$0.isEmpty }
    return paragraphs.map { lines in lines.map { Self.flattened($0) + "\n" }.joined() }.joined(
      separator: "\n")
  }

  static func summary(_ phrases: [String]) -> String {
    phrases.isEmpty ? plainEdit : phrases.joined(separator: ", ")
  }

  /// Each change in full if there is room, and otherwise who changed and what the changes have in common.
  private static func subject(forSeveral items: [RecordedChanges.Item], in recording: RecordedChanges)
    -> String
  {
    let summaries = items.map(\.summary).uniqued()
    let inFull = items.map(\.line).joined(separator: "; ")
    if summaries.count > 1, Line(inFull).cells <= subjectColumns { return inFull }
    let named = items.map(\.owner).joined(separator: ", ")
    let counted = items.count.counting(recording.tasks.count == items.count ? "task" : "file")
    let owners = items.count <= mostItemsNamed && named.count <= longestOwners ? named : counted
    let isTelling = summaries.count == 1 && summaries[0] != plainEdit
    return "\(owners): \(isTelling ? summaries[0] : recording.commonSummary)"
  }

  private func bracketedNames(after start: String) -> String {
    let room = Self.subjectColumns - Line(start + " ()").cells
    guard !taskNames.isEmpty, room >= Self.shortestNameColumns else { return "" }
    return " (\(Self.cut(Self.joined(taskNames), to: room)))"
  }

  private static func subject(_ subject: String, without names: [String]) -> String {
    let whole = joined(names)
    let opening = subject.ranges(of: " (").first { range in
      let inside = subject[range.upperBound...].dropLast()
      return inside == whole || (inside.hasSuffix("…") && whole.hasPrefix(inside.dropLast()))
    }
    return opening.map { String(subject[..<$0.lowerBound]) } ?? subject
  }

  private static func joined(_ names: [String]) -> String { flattened(names.joined(separator: "; ")) }

  private static func flattened(_ text: String) -> String {
    HostKeywords.quoted(in: text.excerpt(Limits.nameCharacters))
  }

  /// Wide characters take two columns.
  private static func cut(_ text: String, to columns: Int) -> String {
    if Line(text).cells <= columns { return text }
    var kept = text.prefix(columns - 1)
    while Line(String(kept)).cells >= columns { kept.removeLast() }
    return String(kept).trimmed + "…"
  }
}
