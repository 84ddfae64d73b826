import TransitModel

/// A commit's message: a subject that reads well in `git log --oneline`, and the details below it.
struct CommitMessage {
  private static let subjectLimit = 72

  private let subject: String
  private let details: [String]

  init(_ subject: String, details: [String] = []) {
    self.subject = subject
    self.details = details
  }

  init(_ changes: [TaskChange]) {
    let summaries = changes.map { Self.summary($0.phrases) }
    guard changes.count > 1 else {
      let change = changes.first
      self.init(
        "\(change?.after.handle ?? ""): \(summaries.joined())", details: change.map(Self.context) ?? [])
      return
    }
    let handles =
      changes.count <= 4 ? changes.map(\.after.handle).joined(separator: ", ") : "\(changes.count) tasks"
    self.init(
      "\(handles): \(Self.shared(by: changes, summaries: summaries))",
      details: zip(changes, summaries).map { "\($0.after.handle): \($1)" })
  }

  init(project: Project, before: Project?) {
    self.init("Project \(project.key): \(Self.summary(project.phrases(since: before)))")
  }

  /// Users' text is flattened, so that it cannot add a line or a terminal command.
  var text: String {
    let shortened = subject.excerpt(Self.subjectLimit)
    let isCut = shortened != subject.excerpt(Limits.nameCharacters) && details.isEmpty
    let body = (isCut ? [subject] : details).map { $0.excerpt(Limits.nameCharacters) + "\n" }.joined()
    return shortened + "\n" + (body.isEmpty ? "" : "\n" + body)
  }

  private static func summary(_ phrases: [String]) -> String {
    phrases.isEmpty ? "edit" : phrases.joined(separator: ", ")
  }

  /// The task's name, which the subject of an edit has no room for.
  private static func context(of change: TaskChange) -> [String] {
    change.before == nil ? [] : ["Task: \(change.after.name)"]
  }

  private static func shared(by changes: [TaskChange], summaries: [String]) -> String {
    if Set(summaries).count == 1 { return summaries[0] }
    if changes.allSatisfy({ $0.before == nil }) { return "new tasks" }
    if changes.allSatisfy({ $0.before?.number != $0.after.number }) { return "give numbers" }
    let allMoved = changes.allSatisfy {
      $0.before?.status != $0.after.status && $0.after.status == changes[0].after.status
    }
    return allMoved ? "→ " + changes[0].after.status.rawValue : "edit"
  }
}
