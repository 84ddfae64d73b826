import TransitBase
import TransitFormat
import TransitJSON
import TransitModel
import TransitViews

/// Something to underline, with the ways to mend it.
struct Diagnostic {
  enum Remedy {
    case edit(title: String, TextEdit, isPreferred: Bool)
    /// It takes `check --fix`.
    case mending(title: String)
  }

  var range: TextRange
  let severity: Client.Severity
  let code: String
  let message: String
  var remedies: [Remedy] = []

  var json: JSON {
    [
      "range": range.json, "severity": .integer(severity.rawValue), "code": .string(code),
      "source": "transit",
      "message": .string(message),
    ]
  }
}

extension Buffer {
  func diagnostics() throws -> [Diagnostic] {
    guard let path = document.trackerPath else { return try commentsOnFinishedTasks() }
    if document.kind == .other { return [] }
    var findings = try tracker.findings(in: document.text, at: path).filter { $0.kind != .unknownKey }
    if case .draft = document.role {
      // Closing the draft sees to these.
      findings.removeAll { [.dates, .newFile].contains($0.kind) }
    }
    return try findings.map(diagnostic) + mistypedKeys()
  }

  private func diagnostic(for finding: Finding) throws -> Diagnostic {
    var diagnostic = Diagnostic(
      range: TextRange(finding.range), severity: finding.severity == .error ? .error : .warning,
      code: finding.kind.rawValue,
      message: finding.message.text {
        $0 == .fix ? "use the quick fix, or run " + $0.shellWords : $0.shellWords
      })
    let line = diagnostic.range.start.line
    if diagnostic.range.isEmpty { diagnostic.range = document.range(ofLine: line) }
    if let fix = finding.fix {
      diagnostic.remedies = [
        TextEdit(fix).map { .edit(title: fix.title, $0, isPreferred: true) } ?? .mending(title: fix.title)
      ]
    } else if [.unreadable, .planning].contains(finding.kind),
      let (range, remedies) = try corrections(atLine: line)
    {
      diagnostic.range = range
      diagnostic.remedies = remedies
    }
    return diagnostic
  }

  /// For a value that must be one of a few: where it is, and the nearest of those, or all if none is near.
  private func corrections(atLine line: Int) throws -> (TextRange, [Diagnostic.Remedy])? {
    guard let field = outline?.field(at: line), field.line == line,
      let guide = KeyGuide.find(field.title, in: document.kindOfKeys),
      case let typed = field.detail.split(separator: " #").first.map({ String($0).trimmed }) ?? "",
      let choices = try choices(for: guide, insteadOf: typed), !choices.contains(typed),
      case let text = document[line: line], let place = text.drop(while: { $0 != ":" }).firstRange(of: typed),
      !typed.isEmpty
    else { return nil }
    let range = TextRange(line: line, place, of: text)
    let nearest = Suggestion.nearest(to: typed.filter { !"\"'".contains($0) }, among: choices)
    let remedies = (nearest.map { [$0] } ?? choices).map { choice in
      Diagnostic.Remedy.edit(
        title: "Change to \(choice)", TextEdit(range: range, text: choice), isPreferred: choice == nearest)
    }
    return (range, remedies)
  }

  private func choices(for guide: KeyGuide, insteadOf typed: String) throws -> [String]? {
    switch guide.values {
    case .words(let words): words
    case .projects: try tracker.projects().active.map { guide.spelling(of: $0.key) }
    case .days: day(meantBy: typed).map { [$0] }
    case .automatic, .any, .examples, .inUse, .tasks: nil
    }
  }

  /// A command takes `tomorrow`, but a file would mean another day by it each day.
  private func day(meantBy typed: String) -> String? {
    let calendar = tracker.service(workingIn: tracker.root).calendar
    return Result { try calendar.day(typed: typed).description }.success
  }

  /// `check` finds these in a task too, but not while its file cannot be read, and it has no edit to offer.
  private func mistypedKeys() -> [Diagnostic] {
    let fields = outline?.entries.filter { $0.kind == .field } ?? []
    return fields.compactMap { field in
      guard let key = KeyGuide.key(meantBy: field.title, besides: fields.map(\.title), in: document.kind)
      else { return nil }
      let mistake = KeyGuide.mistake(field.title, for: key, line: field.line + 1)
      let range = TextRange(line: field.line, columns: 0..<field.title.utf16.count)
      return Diagnostic(
        range: range, severity: .information, code: Finding.Kind.unknownKey.rawValue,
        message: "\(mistake.cause) \(mistake.remedy.shellText)",
        remedies: [.edit(title: "Change to \(key)", TextEdit(range: range, text: key), isPreferred: true)])
    }
  }

  private func commentsOnFinishedTasks() throws -> [Diagnostic] {
    let syntax = CommentSyntax(ofFileAt: document.path)
    if syntax.isProse { return [] }
    return try mentions(inLines: 0...Int.max).compactMap { mention in
      let task = mention.target.task
      guard task.status.isTerminal,
        syntax.endsInComment(document.text(before: mention.range.start))
      else { return nil }
      return Diagnostic(
        range: mention.range, severity: .hint, code: "finished",
        message: "\(task.handle) is \(task.status.rawValue): \(task.name)")
    }
  }
}
