import TransitBase

/// Gives a query's words their meaning: `label:ui -is:blocked (due:..+7d OR priority:high)`.
package struct QueryReader {
  private let calendar: DateRange.Calendar
  private let projects: ProjectCatalog
  private let userName: () throws -> String

  /// `userName` is only asked for `assignee:me`.
  package init(
    calendar: DateRange.Calendar, projects: ProjectCatalog, userName: @escaping () throws -> String
  ) {
    self.calendar = calendar
    self.projects = projects
    self.userName = userName
  }

  package func predicate(for query: String) throws -> TaskPredicate {
    try predicate(for: QueryParser.parse(query), in: query)
  }

  private func predicate(for syntax: QuerySyntax, in query: String) throws -> TaskPredicate {
    func reading<Value>(_ word: QuerySyntax.Word, _ body: () throws -> Value) throws -> Value {
      do { return try body() } catch let refusal as TransitError {
        throw refusal.located(at: word.offset, inQuery: query)
      }
    }
    switch syntax {
    case .all(let parts):
      try refuseSmallOr(among: parts, in: query)
      return .all(try parts.map { try predicate(for: $0, in: query) })
    case .any(let parts): return .any(try parts.map { try predicate(for: $0, in: query) })
    case .not(let part): return .not(try predicate(for: part, in: query))
    case .term(let name, let values):
      let field = try name.map { word in try reading(word) { try QueryField(named: word.text) } }
      let tests = try values.map { word in
        try reading(word) { try field.map { try test(of: $0, for: word) } ?? test(forBare: word) }
      }
      return tests.count == 1 ? tests[0] : .any(tests)
    }
  }

  /// Between two tests of fields, nobody means the word.
  private func refuseSmallOr(among parts: [QuerySyntax], in query: String) throws {
    for index in parts.indices.dropFirst().dropLast() {
      guard let word = parts[index].bareWord, !word.isQuoted, word.text.folded == "or",
        parts[index - 1].bareWord == nil, parts[index + 1].bareWord == nil
      else { continue }
      throw TransitError(
        .invalidInput, "\(word.text.quoted) would be searched for as a word.",
        remedy: "Did you mean 'OR'? If not, put it in quotes."
      )
      .located(at: word.offset, inQuery: query)
    }
  }

  private func test(forBare word: QuerySyntax.Word) -> TaskPredicate {
    let text = TaskPredicate.content(.text(containing: word.text))
    guard !word.isQuoted, let number = TaskNumber(word.text) else { return text }
    // Digits alone may as well be an error code or a year.
    return word.text.first?.isNumber == true
      ? .any([.numbered(number...number), text]) : .named(TaskReference(number))
  }

  private func test(of field: QueryField, for word: QuerySyntax.Word) throws -> TaskPredicate {
    switch field {
    case .fixed(let fixed): return try test(of: fixed, for: word.text)
    case .metadata(let key): return .content(.metadata(key: key, value: word.text))
    case .plan(let field):
      var values = [word.text]
      if case .word(let words) = field.kind { values = [try words.init(abbreviated: word.text).rawValue] }
      if field.descriptor.namesPerson {
        let name = try word.isQuoted ? word.text : field.resolvingMe(in: word.text, userName: userName)
        // A card shows an @ before a name, whether or not the file has one.
        values = [name, "@" + name, String(name.trimmingPrefix("@"))]
      }
      return try FieldFilter(field, given: values, in: calendar).map(TaskPredicate.field) ?? .any([])
    }
  }

  private func test(of field: QueryField.Fixed, for text: String) throws -> TaskPredicate {
    switch field {
    case .id:
      try IssueLink.number(typed: text).map { .content(.linkedIssue($0)) }
        ?? ClosedRange(typed: text).map(TaskPredicate.numbered) ?? .named(TaskReference(typed: text))
    case .name: .name(contains: text.folded)
    case .description: .content(.text(containing: text, in: .description))
    case .comment: .content(.text(containing: text, in: .comments))
    case .status: .status([try Status(abbreviated: text)])
    case .type: .type([try TaskType(abbreviated: text)])
    case .project: .project(keys: [try projects.find(.abbreviated(text)).key])
    case .created: .created(try DateRange(typed: text, in: calendar))
    case .changed: .changed(try DateRange(typed: text, in: calendar))
    case .completed: .completed(try DateRange(typed: text, in: calendar))
    case .has: try test(having: text)
    case .is: try test(being: QueryField.State(abbreviated: text))
    }
  }

  private func test(having name: String) throws -> TaskPredicate {
    switch QueryField.Part(loosely: name) {
    case .checklist: return .hasChecklist
    case .subtasks: return .hasSubtasks
    case .claim: return .hasClaim
    case nil: break
    }
    return switch try QueryField(named: name, otherwiseOffering: QueryField.optionalNames) {
    case .plan(let field): .has(field)
    case .metadata(let key): .content(.metadata(key: key, value: nil))
    case .fixed(.description): .content(.hasText(in: .description))
    case .fixed(.comment): .content(.hasText(in: .comments))
    case .fixed(.completed): .finished
    case .fixed(.id): .hasNumber
    case .fixed: .all([])
    }
  }

  private func test(being state: QueryField.State) throws -> TaskPredicate {
    switch state {
    case .open: .not(.finished)
    case .finished: .finished
    case .blocked: .blocked
    case .ready: .ready(on: calendar.today)
    case .overdue: .overdue(on: calendar.today)
    case .claimed: .hasClaim
    case .snoozed: .snoozed(on: calendar.today)
    case .handoff: .handoff
    }
  }
}
