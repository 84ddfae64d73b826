import TransitBase
import TransitModel
import TransitViews

extension Picker {
  private static let clearingKey: Character = "-"

  static func priority(of tasks: [TaskSummary], in data: LiveData) -> Picker {
    let choices = Priority.names.map {
      choice(setting: .priority, to: $0, of: tasks, in: data)
    }
    return Picker(title("Priority", of: tasks), for: tasks, choices: choices + [clearing(.priority)])
  }

  /// A label that all of the tasks have is taken away, and any other is added.
  static func label(of tasks: [TaskSummary], among labels: [String], in data: LiveData) -> Picker {
    func toggling(_ label: String) -> Choice {
      let isCurrent = all(tasks, have: label, in: .labels)
      return Choice(text: label, isCurrent: isCurrent) {
        var edit = TaskEdit()
        if isCurrent {
          try edit.plan.remove([label], from: .labels)
        } else {
          try edit.plan.set(.labels, given: label, in: data.calendar)
        }
        return .edit(edit)
      }
    }
    return Picker(
      title("Labels", of: tasks), for: tasks,
      choices: labels.map(toggling) + [clearing(.labels)]
    ) {
      try outcome(setting: .labels, to: $0, in: data)
    }
  }

  static func assignee(of tasks: [TaskSummary], among people: [String], in data: LiveData) -> Picker {
    let others = people.filter { $0.folded != data.userName.folded }
    var choices = ([data.userName] + others).map { choice(setting: .assignee, to: $0, of: tasks, in: data) }
    choices[0].note = "you"
    return Picker(title("Assignee", of: tasks), for: tasks, choices: choices + [clearing(.assignee)]) {
      try outcome(
        setting: .assignee, to: Plan.Field.assignee.resolvingMe(in: $0, userName: { data.userName }), in: data
      )
    }
  }

  static func day(_ field: Plan.Field, of tasks: [TaskSummary], in data: LiveData) -> Picker {
    let choices = DayChoice.offered(for: field).map { offer in
      guard let day = Result(catching: { try data.calendar.day(typed: offer.typed) }).success, day != .someday
      else {
        return choice(setting: field, to: offer.typed, key: offer.key, of: tasks, in: data)
      }
      return Choice(
        key: offer.key, text: offer.text, note: day.description,
        isCurrent: all(tasks, have: day.description, in: field)
      ) {
        try outcome(setting: field, to: offer.typed, in: data)
      }
    }
    let isSnooze = field.descriptor.takesSomeday
    return Picker(
      title(isSnooze ? "Snooze" : "Due date", of: tasks), for: tasks, choices: choices + [clearing(field)]
    ) {
      try outcome(setting: field, to: $0, in: data)
    }
  }

  static func project(of tasks: [TaskSummary], in data: LiveData) -> Picker {
    let choices = data.projects.active.map { project in
      Choice(text: project.name, isCurrent: tasks.allSatisfy { $0.project == project.key }) {
        var edit = TaskEdit()
        edit.project = .uuid(project.uuid)
        return .edit(edit)
      }
    }
    return Picker(title("Project", of: tasks), for: tasks, choices: choices)
  }

  static func checklist(of task: Task) -> Picker {
    let choices = Checklist(in: task.description).items.map { item in
      Choice(text: item.number > 9 ? "\(item.number) \(item.text)" : item.text, isCurrent: item.isTicked) {
        var edit = TaskEdit()
        if item.isTicked {
          edit.checklist.unticking = [item.number]
        } else {
          edit.checklist.ticking = [item.number]
        }
        edit.checklist.seenTexts[item.number] = item.text
        return .edit(edit)
      }
    }
    return Picker(title("Checklist", of: [task.summary]), for: [task.summary], choices: choices)
  }

  static func view(among views: [SavedView], current query: String) -> Picker {
    let choices = views.map { view in
      Choice(text: view.name, note: view.query, isCurrent: view.query == query) { .view(view) }
    }
    return Picker(
      "Views", for: [], choices: choices + [Choice(key: clearingKey, text: "none") { .view(nil) }])
  }

  private static func title(_ subject: String, of tasks: [TaskSummary]) -> String {
    "\(subject): " + (tasks.count == 1 ? "\(tasks[0].handle) \(tasks[0].name)" : tasks.count.counting("task"))
  }

  private static func all(_ tasks: [TaskSummary], have value: String, in field: Plan.Field) -> Bool {
    tasks.allSatisfy { $0.plan[field].contains { $0.description.folded == value.folded } }
  }

  private static func choice(
    setting field: Plan.Field, to value: String, key: Character? = nil, of tasks: [TaskSummary],
    in data: LiveData
  ) -> Choice {
    Choice(key: key, text: value, isCurrent: all(tasks, have: value, in: field)) {
      try outcome(setting: field, to: value, in: data)
    }
  }

  private static func clearing(_ field: Plan.Field) -> Choice {
    Choice(key: clearingKey, text: "none") {
      var edit = TaskEdit()
      edit.plan.clear(field)
      return .edit(edit)
    }
  }

  private static func outcome(setting field: Plan.Field, to text: String, in data: LiveData) throws -> Outcome
  {
    var edit = TaskEdit()
    try edit.plan.set(field, typed: text, in: data.calendar)
    return .edit(edit)
  }
}
