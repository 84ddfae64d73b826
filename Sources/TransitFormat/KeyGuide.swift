import TransitBase
import TransitModel

/// What someone who types front matter needs to know of one key.
package struct KeyGuide: Sendable {
  package enum Values: Sendable {
    /// Transit writes it.
    case automatic
    case any
    /// Only these.
    case words([String])
    /// These, among others.
    case examples([String])
    case projects
    /// Any, and most likely one that other tasks have in this field.
    case inUse(Plan.Field)
    case tasks
    case days(takesSomeday: Bool)
  }

  package let key: String
  package let help: String
  package let values: Values
  package private(set) var isList = false

  /// In the order in which they are written.
  package static func all(for kind: FileMerge.Kind) -> [KeyGuide] {
    switch kind {
    case .task: taskKeys
    case .project: projectKeys
    case .view, .other: []
    }
  }

  /// The guide to a key, however it is spelled.
  package static func find(_ key: String, in kind: FileMerge.Kind) -> KeyGuide? {
    all(for: kind).first { $0.key.keywordLetters == key.keywordLetters }
  }

  /// The key of ours that an unknown one was likely meant to be: by a slip, or because other tools call it so.
  ///
  /// - Parameter present: The file's keys. Beside the real one, a similar key is there for some other tool.
  package static func key(meantBy typed: String, besides present: [String], in kind: FileMerge.Kind)
    -> String?
  {
    guard typed.count > 2, find(typed, in: kind) == nil else { return nil }
    let absent = all(for: kind).map(\.key).filter {
      !present.map(\.keywordLetters).contains($0.keywordLetters)
    }
    let field = Plan.Field.allCases.first {
      $0.descriptor.importNames.contains(String(utf8: typed.keywordLetters))
    }
    if let field, absent.contains(field.key) { return field.key }
    return Suggestion.nearest(to: typed, among: absent).flatMap {
      abs($0.count - typed.count) <= 1 ? $0 : nil
    }
  }

  package static func mistake(_ typed: String, for key: String, line: Int) -> Problem {
    Problem(line: line, "Transit does not read \(typed.quoted).", remedy: "Did you mean \(key.quoted)?")
  }

  /// A value as it must be typed, with quotes where YAML would misread it.
  package func spelling(of value: String) -> String {
    YAMLValue.text(value).inline(like: .plain, inFlow: isList)
  }

  private static let uuidHelp =
    "The permanent identifier, which is the same in every clone. Do not change it."

  private static let taskKeys =
    [
      KeyGuide(TaskKey.id, .automatic, "The task's number, which Transit assigns. Do not change it."),
      KeyGuide(TaskKey.uuid, .automatic, uuidHelp),
      KeyGuide(
        TaskKey.status, .words(Status.names),
        "The stage that the task has reached. To drop a task, set abandoned."),
      KeyGuide(
        TaskKey.statusChanged, .automatic, "When its status last changed. Committing a new status sets it."),
      KeyGuide(
        TaskKey.completed, .automatic, "When it was done or abandoned. Committing such a status sets it."),
      KeyGuide(TaskKey.created, .automatic, "When it was added."),
      KeyGuide(TaskKey.project, .projects, "The key or name of its project."),
      KeyGuide(TaskKey.type, .words(TaskType.names), "What kind of work it is."),
    ] + Plan.Field.allCases.map(KeyGuide.init) + [
      KeyGuide(TaskKey.metadata, .any, "Your own 'key: value' pairs, on indented lines below.")
    ]

  private static let projectKeys = [
    KeyGuide(ProjectKey.uuid, .automatic, uuidHelp),
    KeyGuide(ProjectKey.color, .examples(Color.palette.map(\.name)), "Its colour: a name, or #rrggbb."),
    KeyGuide(
      ProjectKey.repo, .any,
      "The URL of the project's code repository. Tasks that are added in a clone of it go to this project."),
    KeyGuide(ProjectKey.archived, .words(["true", "false"]), "Whether the board leaves its tasks out."),
  ]

  private init(_ key: some FieldKey, _ values: Values, _ help: String) {
    self.key = key.rawValue
    self.help = help
    self.values = values
  }

  private init(_ field: Plan.Field) {
    let descriptor = field.descriptor
    let (values, help): (Values, String) =
      switch field.kind {
      case .word(let words): (.words(words.names), descriptor.title)
      case .day:
        (
          .days(takesSomeday: descriptor.takesSomeday),
          "\(descriptor.title): a day, as YYYY-MM-DD" + (descriptor.takesSomeday ? ", or someday" : "")
        )
      case .line: (.inUse(field), descriptor.help)
      case .tags: (.inUse(field), "\(descriptor.title), as a list: [one, two]")
      case .period: (.examples(Period.adverbs), "\(descriptor.title): \(descriptor.help)")
      case .task: (.tasks, descriptor.help)
      case .tasks: (.tasks, "\(descriptor.title) these tasks, as a list: [T-4, T-7]")
      }
    self.init(TaskKey(field), values, help + ".")
    isList = field.kind.isList
  }
}
