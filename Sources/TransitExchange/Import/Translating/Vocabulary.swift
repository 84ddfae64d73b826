import TransitModel

/// Other trackers' words for our statuses, types and priorities.
enum Vocabulary {
  static func status(_ text: String) -> Status? { Status(loosely: text) ?? statuses[Record.plainName(text)] }

  static func type(_ text: String) -> TaskType? { TaskType(loosely: text) ?? types[Record.plainName(text)] }

  static func priority(_ text: String) -> Priority? {
    Priority(loosely: text) ?? priorities[Record.plainName(text)]
  }

  private static let statuses: [String: Status] = table([
    .idea:
      "open new todo backlog pending waiting recurring draft deferred blocked pinned triage notstarted reopened onhold",
    .planning: "planned",
    .readyForImplementation: "ready selectedfordevelopment",
    .inProgress: "doing started active wip hooked indevelopment",
    .readyForReview: "review inreview codereview",
    .done: "closed complete completed resolved fixed finished merged",
    .abandoned: "wontdo wontfix cancelled canceled deleted tombstone rejected duplicate notplanned dropped",
  ])

  private static let types: [String: TaskType] = table([
    .bug: "defect", .feature: "enhancement story epic improvement newfeature",
    .chore: "task subtask maintenance refactor",
    .research: "spike question investigation decision", .documentation: "doc docs",
  ])

  private static let priorities: [String: Priority] = table([
    .high: "h 0 1 p0 p1 highest urgent critical blocker", .medium: "m 2 p2 med normal major",
    .low: "l 3 4 p3 p4 lowest minor trivial",
  ])

  private static func table<Value>(_ words: [Value: String]) -> [String: Value] {
    Dictionary(words.flatMap { value, list in list.words.map { ($0, value) } }) { first, _ in first }
  }
}
