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
  func planEdit(in session: Session) throws -> PlanEdit {
    var edit = PlanEdit()
    for field in Plan.Field.allCases {
      for text in try values(Option(setting: field), for: field, in: session) {
        try edit.set(field, typed: text, in: session.calendar)
      }
    }
    return edit
  }

  /// `a,b` is plainly a list, but `Smith, Jones` may be meant as one label.
  var doubtsAboutLists: [Message] {
    values(Option(setting: .labels)).filter { $0.contains(", ") && $0.typedItems.count > 1 }.map {
      "\($0.quoted) counts as the labels \($0.typedItems.map(\.quoted).listed("and")). For a comma within one, write \\,"
    }
  }

  func fieldFilters(in session: Session) throws -> [FieldFilter] {
    try Plan.Field.allCases.compactMap {
      try FieldFilter($0, typed: values(Option(filteringBy: $0), for: $0, in: session), in: session.calendar)
    }
  }

  private func values(_ option: Option, for field: Plan.Field, in session: Session) throws -> [String] {
    try values(option).map { typed in
      try field.resolvingMe(in: typed) { try session.ask { $0.userName() } }
    }
  }
}
