import TransitBase
import TransitModel

/// Other trackers' words for our statuses, types and priorities: a format's own, and then those that many use.
struct ForeignWords {
  private let mapped: [String: Status]
  private let statuses: [String: Status]
  private let types: [String: TaskType]
  private let priorities: [String: Priority]

  init(of dialect: Dialect, mapped: [(word: String, status: Status)]) {
    self.mapped = Dictionary(mapped.map { ($0.word.folded, $0.status) }) { _, last in last }
    statuses = Self.table(Self.usualStatuses, overriddenBy: dialect.statuses)
    types = Self.table(Self.usualTypes, overriddenBy: dialect.types)
    priorities = Self.table(Self.usualPriorities, overriddenBy: dialect.priorities)
  }

  func status(_ text: String) -> Status? {
    mapped[text.trimmed.folded] ?? Status(loosely: text.plainName) ?? statuses[text.plainName]
  }

  func type(_ text: String) -> TaskType? { TaskType(loosely: text) ?? types[text.plainName] }

  func priority(_ text: String) -> Priority? {
    // A spreadsheet may write 1 as 1.0.
    let number = Double(text).flatMap(Int.init(exactly:)).map(String.init)
    return Priority(loosely: text) ?? priorities[number ?? text.plainName]
  }

  static func meansNoPriority(_ text: String) -> Bool { ["none", "nopriority"].contains(text.plainName) }

  /// Whether a status puts a task aside for no set time.
  static func defers(_ status: String) -> Bool { status.plainName == "deferred" }

  private static let usualStatuses: [Status: String] = [
    .idea:
      "open new backlog pending waiting recurring draft deferred blocked pinned triage notstarted reopened onhold",
    .planning: "planned",
    .readyForImplementation: "ready selectedfordevelopment",
    .inProgress: "started active hooked indevelopment",
    .readyForReview: "inreview codereview",
    .done: "complete completed resolved fixed finished merged",
    .abandoned: "wontdo cancelled canceled deleted tombstone rejected duplicate notplanned dropped",
  ]

  private static let usualTypes: [TaskType: String] = [
    .bug: "defect", .feature: "enhancement story epic improvement newfeature",
    .chore: "task subtask maintenance refactor",
    .research: "spike question investigation decision", .documentation: "doc docs",
  ]

  private static let usualPriorities: [Priority: String] = [
    .high: "h 0 1 p0 p1 highest urgent critical blocker", .medium: "m 2 p2 med normal major",
    .low: "l 3 4 p3 p4 lowest minor trivial",
  ]

  private static func table<Value>(_ usual: [Value: String], overriddenBy own: [Value: [String]]) -> [String:
    Value]
  {
    let pairs =
      usual.flatMap { value, list in list.words.map { ($0, value) } }
      + own.flatMap { value, words in words.map { ($0.plainName, value) } }
    return Dictionary(pairs) { _, last in last }
  }
}
