import TransitBase

/// All that Transit knows of one optional field. `Plan.Field` has the table of them.
package final class FieldDescriptor: Sendable {
  /// Its name in a task's file, an export and the history, and as a sort key.
  package let key: String
  package let kind: FieldKind
  /// Its name in a form, and in a task's detail.
  package let title: String
  package let jsonKey: String
  /// The option that sets it and filters by it, and what one value is called.
  package let flag: String
  /// Whether a `#` in a file's value is text, where YAML would see a comment.
  package let mayHoldHash: Bool
  package let namesPerson: Bool
  /// Whether a day may be left open.
  package let takesSomeday: Bool
  package let help: String
  package let filterHelp: String
  /// What other trackers call it, the surest first, in lower case and without signs.
  package let importNames: [String]
  package let badge: BadgeStyle

  /// Each name that is left out is the key.
  init(
    key: String, kind: FieldKind, title: String, jsonKey: String? = nil, flag: String? = nil,
    mayHoldHash: Bool = false, namesPerson: Bool = false, takesSomeday: Bool = false, help: String,
    filterHelp: String,
    importNames: [String]? = nil, badge: BadgeStyle
  ) {
    self.key = key
    self.kind = kind
    self.title = title
    self.jsonKey = jsonKey ?? key
    self.flag = flag ?? key
    self.mayHoldHash = mayHoldHash
    self.namesPerson = namesPerson
    self.takesSomeday = takesSomeday
    self.help = help
    self.filterHelp = filterHelp
    self.importNames = importNames ?? [String(key.filter(\.isLetter))]
    self.badge = badge
  }
}

/// What a field holds, which decides how it is read, written, merged, filtered and sorted.
package enum FieldKind: Sendable {
  /// One of a few words, declared from the most pressing to the least.
  case word(any Keyword.Type)
  case day
  /// One line of text.
  case line
  /// Lines of text, of which those that differ only in case are one.
  case tags
  /// How often something recurs.
  case period
  /// One other task.
  case task
  /// Other tasks.
  case tasks

  /// A list merges as a set, and is added to. Any other value is replaced.
  package var isList: Bool {
    switch self {
    case .word, .day, .line, .period, .task: false
    case .tags, .tasks: true
    }
  }
}

/// How a field's value reads on a card.
package struct BadgeStyle: Sendable {
  /// Badges with lower numbers come first.
  package let order: Int
  /// What goes before the value.
  package let mark: String
  /// For a page, which has more room than a terminal. `{}` stands for the value.
  package let inFull: String

  init(order: Int, mark: String, inFull: String? = nil) {
    self.order = order
    self.mark = mark
    self.inFull = inFull ?? mark + "{}"
  }
}

extension Plan.Field {
  private static let descriptors = allCases.map(\.entry)

  package var descriptor: FieldDescriptor { Self.descriptors[Self.allCases.prefix { $0 != self }.count] }

  package var key: String { descriptor.key }

  package var kind: FieldKind { descriptor.kind }

  /// The field with this key or flag, in any case and with any separator.
  package init?(named name: String) {
    let wanted = name.keywordLetters
    let match = Self.allCases.first {
      $0.key.keywordLetters == wanted || $0.descriptor.flag.keywordLetters == wanted
    }
    guard let match else { return nil }
    self = match
  }

  /// The fields that name other tasks.
  package static let links = allCases.filter { field in
    switch field.kind {
    case .task, .tasks: true
    case .word, .day, .line, .tags, .period: false
    }
  }

  /// `Day.someday`, if the text says so and the field takes it.
  func someday(in text: String) -> Day? {
    descriptor.takesSomeday && text.trimmed.folded == Day.someday.description ? .someday : nil
  }

  /// Checks one value, as a file or a program spells it.
  package func value(spelled text: String) throws(TransitError) -> Plan.Value {
    switch kind {
    case .word(let words): .text(try words.init(spelled: text).rawValue)
    case .day where someday(in: text) != nil: .day(.someday)
    case .day: .day(try Day(spelled: text))
    case .period: .text(try Period(spelled: text).description)
    case .line, .tags: .text(try Valid.name(text, of: descriptor.flag))
    case .task, .tasks: .task(try TaskLink(spelled: text))
    }
  }
}

extension Plan.Field {
  /// A value as a person typed it, where `me` stands for them in a field that names someone.
  package func resolvingMe(in typed: String, userName: () throws -> String) rethrows -> String {
    try descriptor.namesPerson && typed.folded == "me" ? userName() : typed
  }
}
