import TransitBase
import TransitJSON
import TransitModel

package enum ImportFormat: String, Keyword {
  case backlog, beads, taskwarrior, github, jira, linear, trello, todoist, asana, taskmaster, markdown, csv,
    json

  package static let noun = "import format"

  var dialect: Dialect {
    switch self {
    case .backlog: .backlog
    case .beads: .beads
    case .taskwarrior: .taskwarrior
    case .github: .github
    case .jira: .jira
    case .linear: .linear
    case .trello: .trello
    case .todoist: .todoist
    case .asana: .asana
    case .taskmaster: .taskMaster
    case .markdown: .markdown
    case .csv: .table
    case .json: .own
    }
  }

  /// The format that stands for it in its tasks' UUIDs. A file that once came in as plain CSV or JSON must be known again.
  var family: ImportFormat {
    switch self {
    case .jira, .linear, .todoist, .asana: .csv
    case .taskmaster: .json
    case .backlog, .beads, .taskwarrior, .github, .trello, .markdown, .csv, .json: self
    }
  }

  /// The tool that writes such a header.
  init?(header: [String]) {
    let titles = Set(header.map(\.plainName))
    let match = Self.allCases.first { format in
      format.dialect.headerSigns.contains { $0.allSatisfy { titles.contains($0.plainName) } }
    }
    guard let match else { return nil }
    self = match
  }

  /// Read as the wrong format, a file would arrive with its fields in the wrong places.
  func mistaken(for likely: ImportFormat, at place: String) -> TransitError {
    TransitError(
      .invalidInput, "This looks like \(likely.rawValue), not \(rawValue): see \(place).",
      remedy: "Use: \(.importAs(format: likely.rawValue))")
  }
}

/// How one tool's export differs from what any table or list of objects may hold.
struct Dialect: Sendable {
  enum Container { case table, json, tableOrJSON, folder }

  /// Which day a due time falls on.
  enum Days {
    case asWritten
    /// The day of that instant, here.
    case local
    /// The instant is a midnight in its author's zone.
    case nearestMidnight
  }

  let container: Container
  /// Each is a set of columns that only this tool writes together.
  var headerSigns: [[String]] = []
  /// Its own names for each role, the surest first. They come before the usual ones.
  var columns: [Role: [String]] = [:]
  /// Those that do not mean here what their names usually do.
  var plainColumns: [String] = []
  var roleOfOtherColumn: @Sendable (String) -> Role? = { _ in nil }
  var statuses: [Status: [String]] = [:]
  var types: [TaskType: [String]] = [:]
  var priorities: [Priority: [String]] = [:]
  var days = Days.asWritten
  /// Whether a time without an offset is in UTC, not local.
  var writesUTC = false
  /// Whether no other source could have the same IDs, so that a link may lead to a task of an earlier import.
  var hasUniqueIDs = false
  /// Whether only the source's name tells its records from those of another source.
  var isScopedByName = false
  /// The tasks in a JSON document of its own shape, each as a flat object. Nil for any other document.
  var unpack: @Sendable (JSON, inout Source) -> [JSON]? = { _, _ in nil }
  /// Does what the tables above cannot say.
  var adapt: @Sendable (inout Source) throws -> Void = { _ in }
}
