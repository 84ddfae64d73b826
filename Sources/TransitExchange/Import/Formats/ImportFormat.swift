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
