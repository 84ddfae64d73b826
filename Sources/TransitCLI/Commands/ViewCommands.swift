import TransitJSON
import TransitTerminal
import TransitViews

extension Command {
  static let viewSave = Command(
    name: "view save", group: .views, summary: "Save a query under a name, for the whole team",
    details:
      "Use the view with --view NAME in any command that takes -q. Saving under the same name again replaces the query and the sort order.",
    operands: [.view], options: [.requiredQuery, .sort, .noCommit],
    examples: [
      "transit view save urgent -q 'priority:high OR due:..+7d' --sort due",
      "transit view save mine -q assignee:me",
    ]
  ) { invocation, session in
    guard let query = invocation.value(.query) else { throw invocation.misuse("-q QUERY is missing.") }
    let (view, replaced) = try session.ask {
      $0.saveView(named: invocation.required(.view), query: query, sort: invocation.value(.sort))
    }
    let saved: Line =
      "Saved the view " + Line(view.name, .bold) + ". To use it: transit list --view \(view.name)"
    let before = replaced.flatMap {
      $0 == view ? nil : "It was: -q \($0.query.shellWord)" + ($0.sort.map { " --sort " + $0 } ?? "")
    }
    return Output(json: JSON(view), lines: [saved] + (before.map { [Line($0, .dim)] } ?? []))
  }

  static let viewList = Command(
    name: "view list", group: .views, summary: "List the saved views", examples: ["transit view list"]
  ) { _, session in
    let views = try session.ask { $0.views() }
    if views.isEmpty {
      session.console.advise("There is no view yet. Save one: transit view save NAME -q QUERY")
    }
    let rows = views.map {
      [Line($0.name, .bold), Line($0.query), Line($0.sort.map { "sorted by " + $0 } ?? "", .dim)]
    }
    return Output(
      json: .array(views.map { JSON($0) }),
      lines: Table.lines(rows, width: session.console.width, flexible: 1))
  }

  static let viewRemove = Command(
    name: "view remove", group: .views, summary: "Remove a saved view", operands: [.view],
    options: [.noCommit],
    examples: ["transit view remove urgent"]
  ) { invocation, session in
    let name = try session.ask { $0.removeView(named: invocation.required(.view)) }
    return Output(json: ["name": .string(name)], lines: ["Removed the view " + Line(name, .bold) + "."])
  }
}

extension Operand {
  fileprivate static let view = Operand(name: "VIEW")
}

extension Option {
  fileprivate static let requiredQuery = Option(
    name: query.name, letter: query.letter, value: query.value, isRequired: true, help: query.help)
}
