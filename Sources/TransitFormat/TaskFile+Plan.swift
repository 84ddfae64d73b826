import TransitBase
import TransitModel

extension Fields<TaskKey> {
  /// A value that cannot be read counts as unset, and keeps its bytes: other tools use these keys in other ways.
  var plan: (plan: Plan, problems: [Plan.Field: Problem]) {
    var plan = Plan()
    var problems = [Plan.Field: Problem]()
    for (field, key) in TaskKey.planKeys where self[key] != nil {
      do { plan[field] = try values(of: field) } catch { problems[field] = error }
    }
    return (plan, problems)
  }

  private func values(of field: Plan.Field) throws(Problem) -> [Plan.Value] {
    if field.kind.isList { return try list(TaskKey(field), field.value(spelled:)) }
    return try optional(TaskKey(field), field.value(spelled:)).map { [$0] } ?? []
  }
}

extension MarkdownFile<TaskKey> {
  func setting(plan new: Plan) throws(Problem) -> MarkdownFile {
    let old = fields.plan.plan
    var changes = [TaskKey: YAMLValue?]()
    var splices = [Splice]()
    for field in Plan.Field.allCases where old[field] != new[field] {
      let key = TaskKey(field)
      if field.kind.isList, let lines = fields.splices(changing: key, to: new[field], field.value(spelled:)) {
        splices += lines
      } else {
        changes[key] = .some(new.yaml(of: field))
      }
    }
    return try applying(splices).setting(changes)
  }
}

extension Plan {
  fileprivate func yaml(of field: Field) -> YAMLValue? {
    text(of: field).map { text in
      switch field.kind {
      case .word, .day, .period, .task: .token(text)
      case .line: .text(text)
      case .tags, .tasks: .list(self[field].map(\.description))
      }
    }
  }
}

extension TaskFile {
  /// The planning values that cannot be read, and so count as unset.
  package var planProblems: [Problem] { markdown.fields.plan.problems.values.sorted { $0.line < $1.line } }

  /// A quick test: false means that there are neither `planProblems` nor `mistypedKeys`.
  package var hasDoubtfulKeys: Bool { !planProblems.isEmpty || !markdown.fields.unknownEntries.isEmpty }

  package var mistypedKeys: [Problem] {
    markdown.fields.unknownEntries.compactMap { entry in
      KeyGuide.key(meantBy: entry.key, besides: markdown.fields.entries.map(\.key), in: .task).map {
        KeyGuide.mistake(entry.key, for: $0, line: markdown.source.lineNumber(at: entry.range.lowerBound))
      }
    }
  }

  package func line(of field: Plan.Field) -> Int { markdown.fields.line(of: TaskKey(field)) }

  func unreadableText(of field: Plan.Field) -> String? {
    markdown.fields.plan.problems[field] == nil
      ? nil : markdown.fields[TaskKey(field)].map { markdown.source.text($0.range) }
  }
}
