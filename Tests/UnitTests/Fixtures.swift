import TestSupport
import TransitBase
import TransitFormat
import TransitModel

func time(_ text: String) -> Timestamp { Timestamp(text, in: .utc) ?? Timestamp(seconds: -1) }

func project(_ key: String, name: String? = nil, repository: String? = nil, archived: Bool = false) -> Project
{
  var project = Project(
    key: key, uuid: .derived(from: key), name: name ?? key, description: "About", color: .gray)
  project.repository = repository
  project.isArchived = archived
  return project
}

let catalog = ProjectCatalog([
  project("website", name: "Web Site"), project("api"), project("old", archived: true),
])
let context = TaskFile.Context(zone: .utc, projects: catalog)

func task(
  _ number: Int, _ status: Status = .idea, at changed: String = "2026-12-01T09:00:00Z",
  in project: String = "api"
) -> Task {
  var task = Task(
    uuid: .derived(from: "\(number)"), name: "Task \(number)", type: .bug, project: project,
    created: time("2026-01-01"))
  task.number = TaskNumber(number)
  task.datedStatus = DatedStatus(entering: status, at: time(changed))
  return task
}

let cleanFile = """
  ---
  id: T-42
  uuid: 3f2a9c1e-7b1d-4c55-9a40-0d6f5e2b8a11
  status: done
  status_changed: 2026-12-03T16:00:00Z
  completed: 2026-12-03T16:00:00Z
  created: 2026-12-01T09:30:00.123Z
  project: website
  type: bug
  metadata:
    git.branch: fix/login
  ---

  # Login fails after a password reset

  The description: any Markdown.

  ## Comments

  **Sam** · 2026-12-02T11:00:00Z
  > Every line of a comment is quoted.

  """

func read(_ text: String) throws(Problem) -> TaskFile {
  try TaskFile(bytes: Array(text.utf8), context: context)
}

/// The clean file with pieces swapped. A piece that is not there gives a file that cannot be read.
func variant(of text: String = cleanFile, _ swaps: KeyValuePairs<String, String>) -> String {
  swaps.reduce(text) {
    $0.contains($1.key) ? $0.replacing($1.key, with: $1.value, maxReplacements: 1) : "---\nNo '\($1.key)'"
  }
}

extension TaskFile {
  var raw: String { String(utf8: bytes) }

  func changing(_ change: (inout Task) -> Void) throws -> TaskFile {
    var task = task
    change(&task)
    return try updated(to: task)
  }
}

extension Seeded {
  mutating func line() -> String {
    ("x" + awkwardText(multiline: false)).withoutSpaceAround.dropFirstIfAnyLeft
  }

  mutating func paragraphs() -> String { awkwardText(multiline: true).trimmed }

  mutating func comment() -> TaskComment {
    TaskComment(
      author: line(), isAgent: oneIn(2), created: Timestamp(seconds: 1_800_000_000 + number(0..<99)),
      text: paragraphs())
  }

  /// Changes one field at random.
  mutating func change(_ task: inout Task) {
    switch number(0..<11) {
    case 0: task.name = line()
    case 1: task.description = oneIn(5) ? "" : paragraphs()
    case 2: task.type = pick(TaskType.allCases)
    case 3: task.project = pick(["website", "api"])
    case 4:
      task.datedStatus = task.datedStatus.moved(
        to: pick(Status.allCases), at: Timestamp(seconds: 1_800_000_000 + number(0..<99)))
    case 5: task.metadata[oneIn(2) ? line() : pick(["a", "git.branch"])] = awkwardText(multiline: true)
    case 6: task.metadata[pick(task.metadata.keys + ["a"])] = nil
    case 7:
      task.plan[.labels] = (task.plan[.labels].dropFirst(number(0..<2)) + (oneIn(3) ? [] : [.text(line())]))
        .uniqued()
    case 8:
      task.plan[.assignee] = oneIn(3) ? [] : [.text(line())]
      task.plan[.milestone] = oneIn(3) ? [] : [.text(line())]
    case 9:
      task.plan[.priority] = oneIn(3) ? [] : [.text(pick(Priority.names))]
      task.plan.blockers = oneIn(2) ? [] : [.uuid(.derived(from: line()))]
    default: task.comments.append(comment())
    }
  }
}

extension String {
  fileprivate var dropFirstIfAnyLeft: String {
    let rest = String(utf8: utf8.dropFirst()).withoutSpaceAround
    return rest.isBlank ? self : rest
  }
}

extension TaskPredicate {
  func holds(for task: Task) -> Bool {
    holds(for: task.summary, passed: task.passed(of: contentTests), dependencies: Dependencies([]))
  }
}

func calendar(on day: String) -> DateRange.Calendar {
  DateRange.Calendar(now: time(day), zone: .utc) { .monday }
}

extension Task {
  /// With values as a file spells them, and commas in a list. An empty text sets nothing.
  func setting(_ values: [Plan.Field: String]) throws -> Task {
    var task = self
    for (field, text) in values { task.plan[field] = try text.commaSeparated.map(field.value(spelled:)) }
    return task
  }
}
