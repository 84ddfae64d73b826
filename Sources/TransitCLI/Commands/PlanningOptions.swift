import TransitBase
import TransitModel

extension Option {
  static let planning = Plan.Field.allCases.map(Option.init(setting:))
  static let planFilters = Plan.Field.allCases.map(Option.init(filteringBy:))

  fileprivate init(setting field: Plan.Field) {
    self.init(
      name: field.descriptor.flag, value: field.valueName, repeats: field.kind.isList,
      help: field.descriptor.help)
    choices = field.usualValues
  }

  fileprivate init(filteringBy field: Plan.Field) {
    self.init(
      name: field.descriptor.flag, value: field.valueName, repeats: true, help: field.descriptor.filterHelp)
    choices = field.usualValues
    guard case .day = field.kind else { return }
    value = "RANGE"
    repeats = false
    choices = field.usualRanges
  }
}

extension Plan.Field {
  /// What help calls its option's value. Completion goes by this too.
  var valueName: String {
    switch kind {
    case .word, .line, .tags: descriptor.flag.uppercased()
    case .day: "DAY"
    case .period: "PERIOD"
    case .task, .tasks: "TASK"
    }
  }
}

extension Invocation {
  func planEdit(in calendar: DateRange.Calendar) throws -> PlanEdit {
    var edit = PlanEdit()
    for field in Plan.Field.allCases {
      for text in values(Option(setting: field)) { try edit.set(field, typed: text, in: calendar) }
    }
    return edit
  }

  /// `a,b` is plainly a list, but `Smith, Jones` may be meant as one label.
  var doubtsAboutLists: [Message] {
    values(Option(setting: .labels)).filter { $0.contains(", ") && $0.typedItems.count > 1 }.map {
      "\($0.quoted) counts as the labels \($0.typedItems.map(\.quoted).listed("and")). For a comma within one, write \\,"
    }
  }

  /// A query reads `me` as the user. An option has always taken it literally, and scripts may rely on that.
  func doubtsAboutNames(userName: () throws -> String) rethrows -> [Message] {
    try Plan.Field.allCases.flatMap { field in
      try values(Option(setting: field)).compactMap { typed in
        let meant = try field.resolvingMe(in: typed, userName: userName)
        let flag = Option(setting: field).spelling
        return meant == typed
          ? nil : "\(typed.quoted) is stored as it is. To name yourself: \(flag) \(meant.shellWord)"
      }
    }
  }

  func fieldFilters(in calendar: DateRange.Calendar) throws -> [FieldFilter] {
    try Plan.Field.allCases.compactMap {
      try FieldFilter($0, typed: values(Option(filteringBy: $0)), in: calendar)
    }
  }
}
