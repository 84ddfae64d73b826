import TransitBase
import TransitFormat
import TransitJSON
import TransitModel

/// One record made into a task. Whatever finds no place, or loses something on the way, is kept in metadata.
struct Translation: Sendable {
  struct Rules: Sendable {
    let dialect: Dialect
    let words: ForeignWords
    let zone: TimeZone
    let dateOrder: DateOrder?
  }

  /// Longer metadata moves to the description, should the front matter not hold it all.
  private static let longValue = 1000

  var task: Task
  /// What the source calls it, if anything.
  let oldID: String?
  /// How notes name it.
  let label: String
  private(set) var projectName: String?
  /// What the source calls its parent and its blockers.
  private(set) var linkedIDs: [(field: Plan.Field, id: String)] = []
  /// What the source calls the tasks that wait for it.
  private(set) var blockedIDs: [String] = []
  /// Nil where the source gives no status, or says in another way that the task has ended.
  var statusReading: StatusReading?
  /// With its ID, this identifies the record. It is the same on every machine, and after later edits.
  private(set) var stableKey = ""
  /// Whether an ID and a creation time identify it, whatever else changes.
  private(set) var isDated = false
  /// For its `ImportBase`.
  var fingerprint = ""
  var record: Record
  let rules: Rules

  /// - Parameter now: Stands in for a missing creation time.
  init(_ original: Record, rules: Rules, now: Timestamp) throws(TransitError) {
    record = original
    self.rules = rules
    oldID = record.take(.id)?.value.plainText.trimmed
    let known = oldID ?? record.identity.map { $0.number?.description ?? $0.uuid.short }
    label = known.map { "\($0.excerpt(40)) (\(original.place))" } ?? original.place
    task = Task(
      uuid: record.identity?.uuid ?? .random(), name: "", type: .standard, project: "project", created: now)
    task.number = record.identity?.number
    if record.metadata[Metadata.importedID] == nil { record.metadata[Metadata.importedID] = oldID }
    task.description = record.take(.description)?.value.plainText.trimmed ?? ""
    try takeName()
    takeStatusAndDates(now: now)
    takePlan()
    if task.plan.wait == nil, statusReading.map({ ForeignWords.defers($0.word) }) == true,
      !task.status.isTerminal
    {
      task.plan[.wait] = [.day(.someday)]
    }
    blockedIDs = record.take(.blocks)?.value.items ?? []
    for field in Plan.Field.links {
      guard let value = record.take(.plan(field))?.value else { continue }
      linkedIDs += (field.kind.isList ? value.items : [value.nameText.trimmed]).map { (field, $0) }
    }
    takeType()
    task.comments = record.take(.comments)?.value.elements.compactMap { comment(from: $0) } ?? []
    projectName = record.take(.project).flatMap { line($0.value.nameText, key: $0.key) }
    for field in record.fields where !field.isTaken && field.value.unlessEmpty != nil {
      record.keep(field.value, as: field.key)
    }
    try fitIntoFile()
  }

  private mutating func takeName() throws(TransitError) {
    let given = record.take(.name)?.value.plainText
    guard let text = given ?? task.description.lines.first(where: { !$0.isBlank })?.excerpt(80),
      let name = line(text, key: "title")
    else {
      throw TransitError(.invalidInput, "It has no name.", remedy: "")
    }
    if given == nil { record.repairs.append("It has no name, so the description's first line was used.") }
    task.name = name
  }

  private mutating func takeStatusAndDates(now: Timestamp) {
    let marked = record.value(for: .created).flatMap { ForeignDate($0.plainText).iso(rules.dateOrder) }
      .flatMap { Timestamp($0, in: .utc) }
    stableKey =
      oldID == nil ? task.name + "\n" + task.description : marked.map(RecordUUIDs.key) ?? task.name
    isDated = oldID != nil && marked != nil
    let status = takeStatus()
    let created = time(for: .created)
    let changed = time(for: .changed)
    let completed = status.isTerminal ? time(for: .completed) : nil
    let touched = record.value(for: .updated).flatMap(time)
    task.created = created ?? [changed, completed, touched].compactMap { $0 }.min() ?? now
    let moved =
      changed ?? completed ?? (status == .idea ? nil : touched).map { max($0, task.created) }
      ?? task.created.wholeSeconds
    task.datedStatus = DatedStatus(
      status: status, changed: moved, completed: status.isTerminal ? completed ?? moved.wholeSeconds : nil)
  }

  private mutating func takeType() {
    let labelled =
      task.plan[.labels].compactMap { rules.words.type($0.description) }.min { $0.position < $1.position }
      ?? .standard
    task.type = word(for: .type, rules.words.type, otherwise: labelled) ?? labelled
  }

  private mutating func comment(from json: JSON) -> TaskComment? {
    func part(_ keys: String...) -> JSON? { keys.lazy.compactMap { json[$0]?.unlessEmpty }.first }
    let text = (part("content", "text", "body", "description") ?? json).plainText.trimmed
    if json["authorName"]?.string == "", record.identity != nil, !text.isEmpty {
      return TaskComment(author: "", created: nil, text: text)
    }
    let author = part("authorName", "author", "user").flatMap { line($0.nameText, key: "author") }
    let written = part("creationDate", "created_at", "createdAt", "created", "entry")
    let created = written.flatMap(time)
    if let written, created == nil { keepUnreadable(written, key: "comment time") }
    return text.isBlank
      ? nil
      : TaskComment(
        author: author ?? "Imported", isAgent: json["isAgent"]?.isTrue == true,
        created: created ?? task.created, text: text)
  }

  private mutating func fitIntoFile() throws(TransitError) {
    // Room is left for what is added later: the number, the project, the blockers.
    if record.metadata.entries.reduce(0, { $0 + JSON.string($1.key + $1.value).encoded().count }) > Limits
      .frontMatterBytes / 2
    {
      for (key, value) in record.metadata.entries where value.utf8.count > Self.longValue {
        task.description = (task.description + "\n\n### \(key)\n\n" + value).trimmed
        record.metadata[key] = nil
        record.repairs.append("\(key.quoted) is too long for metadata, and went into the description.")
      }
    }
    task.metadata = record.metadata
    do { _ = try TaskFile(task, context: TaskFile.Context(zone: rules.zone)) } catch {
      throw TransitError(.invalidInput, error.cause, remedy: "")
    }
  }
}
