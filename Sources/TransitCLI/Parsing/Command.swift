/// One entry in the table that drives parsing, help and the reference.
struct Command: Sendable {
  enum Group: String, CaseIterable {
    case look = "Look"
    case change = "Change tasks"
    case share = "Record and share"
    case projects = "Projects"
    case views = "Saved views"
    case bridges = "GitHub and Gitea issues"
    case setUp = "Set up"
    case plumbing = "For scripts, editors, agents and git"
  }

  static let all: [Command] = [
    .board, .serve, .list, .next, .show, .log, .report,
    .add, .move, .start, .done, .abandon, .restore, .set, .snooze, .tick, .untick, .comment, .attach, .edit,
    .undo,
    .claim, .release,
    .sync, .status, .commit, .check, .importTasks, .exportTasks,
    .projectAdd, .projectList, .projectShow, .projectSet, .projectArchive, .projectUnarchive,
    .viewSave, .viewList, .viewRemove,
    .bridgeAdd, .bridgeList, .bridgeRemove, .bridgeSync, .bridgePublish,
    .initialize, .config, .migrate, .hooksInstall, .agentsInstall, .completions, .help,
    .api, .mcp, .lsp, .path, .complete, .mergeDriver,
  ]

  /// Those that a command line could mean. Making the whole table would be a fifth of the time that `show` takes.
  static func candidates(forFirstArgument word: String?) -> [Command] {
    let frequent: [() -> Command] = [
      { .show }, { .complete }, { .move }, { .comment }, { .add }, { .list }, { .board },
    ]
    return frequent.lazy.map { $0() }.first { $0.name == word ?? "board" }.map { [$0] } ?? all
  }

  /// One word, or two.
  let name: String
  let group: Group
  let summary: String
  var details = ""
  var operands: [Operand] = []
  var options: [Option] = []
  let examples: [String]
  var alwaysPrintsJSON = false
  let run: @Sendable (Invocation, Session) throws -> Output

  var words: [String] { name.split(separator: " ").map(String.init) }

  /// For a hint, which has one line.
  var briefUsage: String {
    options.count <= 7
      ? usage
      : (["transit", name] + operands.map(\.usage) + ["[OPTION]…; see --help"]).joined(separator: " ")
  }

  var usage: String {
    (["transit", name] + operands.map(\.usage) + options.map(\.usage)).joined(separator: " ")
  }
}

/// An argument known by its place.
struct Operand: Equatable, Sendable {
  let name: String
  var isRequired = true
  var repeats = false
  var choices: [String] = []
  /// Whether its words make up a name, in which one may well start with a dash.
  var isName = false

  static let task = Operand(name: "TASK")
  static let optionalTask = Operand(name: "TASK", isRequired: false)
  static let tasks = Operand(name: "TASK", repeats: true)
  static let project = Operand(name: "PROJECT")

  var usage: String {
    let text = name + (repeats ? "…" : "")
    return isRequired ? text : "[\(text)]"
  }
}

/// An argument known by its name.
struct Option: Equatable, Sendable {
  let name: String
  var letter: Character?
  /// What its value is called; nil for a switch.
  var value: String?
  var repeats = false
  var isRequired = false
  var choices: [String] = []
  let help: String

  static let directory = Option(
    name: "directory", letter: "C", value: "DIR", help: "Use the tracker in or above DIR")
  static let json = Option(name: "json", help: "Print one JSON value, errors included")
  static let help = Option(name: "help", letter: "h", help: "Show help with examples")
  static let noCommit = Option(name: "no-commit", help: "Write the change but leave it uncommitted")

  static let version = Option(name: "version", help: "Show the version")
  /// What every command takes.
  static let global: [Option] = [.directory, .json, .help, .version]

  var spelling: String { "--" + name }

  var usage: String {
    let text = (letter.map { "-\($0)" } ?? spelling) + (value.map { " " + $0 } ?? "")
    return (isRequired ? text : "[\(text)]") + (repeats ? "…" : "")
  }

  /// `-p, --project PROJECT`
  var synopsis: String { (letter.map { "-\($0), " } ?? "") + spelling + (value.map { " " + $0 } ?? "") }
}
