import TransitBase
import TransitModel

extension Fields<TaskKey> {
  /// A value that cannot be read counts as unset, and keeps its bytes: other tools use these keys in other ways.
  var plan: (plan: Plan, problems: [Plan.Field: Problem]) {
    var plan = Plan()
    var problems = [Plan.Field: Problem]()
    for field in Plan.Field.allCases where self[TaskKey(field)] != nil {
      do { try read(field, into: &plan) } catch { problems[field] = error }
    }
    return (plan, problems)
  }

  private func read(_ field: Plan.Field, into plan: inout Plan) throws(Problem) {
    switch field {
    case .priority: plan.priority = try optional(.priority, Priority.init(spelled:))
    case .labels: plan.labels = try list(.labels, Valid.label)
    case .assignee: plan.assignee = try optional(.assignee) { try Valid.name($0, of: "assignee") }
    case .due: plan.due = try optional(.due, FieldValue.day)
    case .milestone: plan.milestone = try optional(.milestone) { try Valid.name($0, of: "milestone") }
    case .blockedBy: plan.blockers = try list(.blockedBy, Blocker.init(spelled:))
    }
  }
}

extension MarkdownFile<TaskKey> {
  func setting(plan new: Plan) throws(Problem) -> MarkdownFile {
    let old = fields.plan.plan
    var changes = [TaskKey: YAMLValue?]()
    var splices = [Splice]()
    for field in Plan.Field.allCases
    where old.text(of: field) != new.text(of: field) || (field == .labels && old.labels != new.labels) {
      let lines =
        field == .labels
        ? fields.splices(changing: .labels, to: new.labels, Valid.label)
        : field == .blockedBy
          ? fields.splices(changing: .blockedBy, to: new.blockers, Blocker.init(spelled:)) : nil
      if let lines { splices += lines } else { changes[TaskKey(field)] = .some(new.value(of: field)) }
    }
    return try applying(splices).setting(changes)
  }
}

extension Plan {
  fileprivate func value(of field: Field) -> YAMLValue? {
    text(of: field).map { text in
      switch field {
      case .priority, .due: .token(text)
      case .assignee, .milestone: .text(text)
      case .labels: .list(labels)
      case .blockedBy: .list(blockers.map(\.description))
      }
    }
  }
}

extension TaskFile {
  /// The planning values that cannot be read, and so count as unset.
  package var planProblems: [Problem] { markdown.fields.plan.problems.values.sorted { $0.line < $1.line } }

  package var blockersLine: Int { markdown.fields.line(of: .blockedBy) }

  func unreadableText(of field: Plan.Field) -> String? {
    markdown.fields.plan.problems[field] == nil
      ? nil : markdown.fields[TaskKey(field)].map { markdown.source.text($0.range) }
  }
}
