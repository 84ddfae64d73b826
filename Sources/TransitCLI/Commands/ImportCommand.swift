import TransitBase
import TransitExchange

extension Command {
  static let importTasks = Command(
    name: "import", group: .share, summary: "Bring in another tracker's tasks",
    details: """
      Start with --dry-run, which shows how each column and each status will be read. An import makes one \
      commit. A second run adds only new records, unless you give --update. The output names each record \
      that was repaired or could not be imported, and the exit code is 1 if any could not.

      FORMAT is jira, linear, trello, todoist or asana (their exports), taskmaster (its tasks.json), \
      backlog (a Backlog.md folder), markdown (a folder of files with front matter), beads (its \
      issues.jsonl), taskwarrior (task export) or github (gh issue list --json …). Use csv or json for \
      anything else, including Transit's own export. PATH may be - for standard input.
      """,
    operands: [.source, .path],
    options: [
      .targetProject, .columnMapping, .statusMapping, .dates, .encoding, .update, .dryRun, .noCommit,
    ],
    examples: [
      "transit import jira Jira.csv --dry-run", "task export | transit import taskwarrior -",
      "transit import csv tasks.csv -p Website --map Aufgabe=name --map-status 'In Arbeit=in-progress'",
    ]
  ) { invocation, session in
    var request = ImportRequest(
      try ImportFormat(spelled: invocation.required(.source)), from: invocation.required(.path))
    request.project = invocation.value(.targetProject)
    request.dateOrder = try invocation.value(.dates).map(DateOrder.init(spelled:))
    request.encoding = try invocation.value(.encoding).map(Charset.init(typed:))
    request.updates = invocation.has(.update)
    for pair in invocation.values(.columnMapping) { try request.mapColumn(pair) }
    for pair in invocation.values(.statusMapping) { try request.mapStatus(pair) }
    let isDryRun = invocation.has(.dryRun)
    let view = ImportView(
      work: try session.ask { $0.importTasks(request, isDryRun: isDryRun) }, isDryRun: isDryRun)
    var output = Output(json: view.json, lines: view.lines)
    output.status = view.work.refused.isEmpty ? 0 : 1
    return output
  }
}

extension Operand {
  fileprivate static let source = Operand(name: "FORMAT", choices: ImportFormat.names)
  fileprivate static let path = Operand(name: "PATH")
}

extension Option {
  static let dryRun = Option(name: "dry-run", help: "Say what would happen, and change nothing")
  fileprivate static let targetProject = Option(
    name: "project", letter: "p", value: "PROJECT", help: "Put every task in this project, which may be new")
  fileprivate static let columnMapping = Option(
    name: "map", value: "COLUMN=FIELD", repeats: true,
    help: "Import a column as a field, such as name, due, parent or metadata")
  fileprivate static let statusMapping = Option(
    name: "map-status", value: "WORD=STATUS", repeats: true,
    help: "Import a status of the source as a Transit status"
  )
  fileprivate static let update = Option(
    name: "update", help: "Also update tasks that changed in the source since the last import")
  fileprivate static let dates = Option(
    name: "dates", value: "ORDER", choices: DateOrder.names, help: "How to read 03/04/2026: dmy or mdy")
  fileprivate static let encoding = Option(
    name: "encoding", value: "NAME", help: "The text's encoding, such as windows-1251")
}
