import TransitBase
import TransitModel
import TransitTerminal

// The keys that change the selected card, the chosen cards or the open task, without a form.
extension LiveState {
  static let triageKeys = "ptdwmzirb"

  mutating func triage(by key: Character) -> Effect? {
    guard let tasks = tasksToChange() else { return nil }
    switch key {
    case "p": picker = .priority(of: tasks, in: data)
    case "t": picker = .label(of: tasks, among: valuesToOffer(for: .labels), in: data)
    case "d": picker = .day(.due, of: tasks, in: data)
    case "w": picker = .assignee(of: tasks, among: valuesToOffer(for: .assignee), in: data)
    case "m": picker = .project(of: tasks, in: data)
    case "z": picker = .day(.wait, of: tasks, in: data)
    case "i": return request(TaskEdit(status: .readyForImplementation), for: tasks)
    case "r": return request(TaskEdit(status: .readyForReview), for: tasks)
    case "b": return (page == .board ? columns.selected : tasks.first).map { .pickItem(of: $0) }
    default: break
    }
    return nil
  }

  mutating func handlePicker(_ event: InputEvent) -> Effect? {
    if event == .escape { picker = nil }
    do {
      let invitedNumbers = picker?.invitesNumbers == true && event != .enter
      guard let outcome = try picker?.handle(event), let tasks = picker?.tasks else { return nil }
      picker = nil
      if invitedNumbers { strayTyping = .possible }
      switch outcome {
      case .edit(let edit):
        // Cards that are snoozed leave the board.
        if edit.plan.touches(.wait) { columns.chosen = [] }
        return request(edit, for: tasks)
      case .view(let view):
        try use(query: view?.query ?? "", sort: view?.sort)
        if let refusal = query.refusal { report(refusal) }
      }
    } catch {
      report(TransitError(error))
    }
    return nil
  }

  /// Whether a key is the rest of a number whose first digit a picker took for a choice. It must not move a card.
  mutating func isStrayTyping(_ event: InputEvent) -> Bool {
    let before = strayTyping
    strayTyping = .none
    guard case .character(let key) = event, key != " ",
      before == .certain || (before == .possible && (key.isNumber || key == "-"))
    else { return before == .certain && event == .enter }
    strayTyping = .certain
    notice = (
      "The first digit picked a menu item; u undoes that. To type a number, start with /. Press enter to go on.",
      Style(.yellow)
    )
    return true
  }

  mutating func pickItem(of task: Task) {
    guard !task.checklist.isEmpty else {
      notice = ("\(task.handle) has no checklist.", .plain)
      return
    }
    picker = .checklist(of: task)
  }

  mutating func pickView(among views: [SavedView]) {
    guard !views.isEmpty else {
      notice = ("There is no view yet. Save one: \(Action.saveView.keyWords)", .plain)
      return
    }
    picker = .view(among: views, current: query.text)
  }

  mutating func move(to index: Int) -> Effect? {
    guard let column = Column(rawValue: index), let tasks = tasksToChange() else { return nil }
    return request(TaskEdit(status: column.plainStatus), for: tasks.filter { $0.status.column != column })
  }

  /// Adds the selected card to those that are changed together or takes it out, and goes on to the next.
  mutating func toggleChoice() {
    guard let task = columns.selected else { return }
    columns.chosen.formSymmetricDifference([task.uuid])
    columns.select(column: columns.column, steps: 1)
  }

  /// The commonest first. A value then keeps its place and so its key, however the triage changes the counts.
  private mutating func valuesToOffer(for field: Plan.Field) -> [String] {
    let values = (offeredValues[field, default: []] + data.tasks.commonestValues(of: field)).uniqued()
    offeredValues[field] = values
    return values
  }

  private func request(_ edit: TaskEdit, for tasks: [TaskSummary]) -> Effect? {
    tasks.isEmpty ? nil : .request(.triage(tasks.map(\.uuid), edit))
  }

  /// Nil if there is none, or if the key may have been meant for another card than the one that is now selected.
  private mutating func tasksToChange() -> [TaskSummary]? {
    if let openTask { return data.tasks.first { $0.uuid == openTask }.map { [$0] } }
    if !columns.chosen.isEmpty {
      if case let chosen = columns.chosenTasks, !chosen.isEmpty { return chosen }
      notice = ("Not changed: the chosen cards are all hidden. Esc clears the choice.", Style(.yellow))
      return nil
    }
    guard addsUnderWay == 0, !hasLostSelection else {
      let reason = addsUnderWay > 0 ? "the new task is still being added" : "the selection has just changed"
      notice = ("Not changed: \(reason).", Style(.yellow))
      return nil
    }
    return columns.selected.map { [$0] }
  }
}
