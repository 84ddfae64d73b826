import TransitExchange
import TransitJSON
import TransitTerminal

extension Command {
  static let exportTasks = Command(
    name: "export", group: .share, summary: "Print tasks in full, as JSON, CSV or Markdown",
    details: """
      Prints every task, or only those that pass the same filters as in 'transit list'. A query finds only \
      open tasks unless it asks for others or you add --all. Only JSON holds everything that 'transit \
      import' can restore.
      """,
    operands: [.searchWords], options: [.format] + Option.filters + [.all, .sort, .limit],
    examples: [
      "transit export > tasks.json",
      "transit export --format csv -p website --completed last-month > done.csv",
    ]
  ) { invocation, session in
    let format =
      try invocation.value(.format).map { $0 == "md" ? .markdown : try ExportFormat(abbreviated: $0) }
      ?? .json
    guard format == .json || !session.console.wantsJSON else {
      throw invocation.misuse("--json and --format \(format.rawValue) contradict each other.")
    }
    var query = try invocation.query(in: session.calendar)
    query.prefersOpen = query.prefersOpen && query.isWritten
    query.prefersAwake = false
    let details = try session.ask { $0.details(matching: query) }
    if query.prefersOpen, !details.contains(where: \.task.status.isTerminal) {
      session.console.tell([Line("These are open tasks only. For finished ones too, add --all.", .dim)])
    }
    return Output(document: format.bytes(of: details))
  }
}

extension Option {
  fileprivate static let format = Option(
    name: "format", value: "FORMAT", choices: ExportFormat.names, help: "json (the default), csv or markdown")
}
