import TransitAPI
import TransitJSON

extension Command {
  static let migrate = Command(
    name: "migrate", group: .setUp, summary: "Move the tracker to its own branch, or back",
    details: """
      --to-branch moves the tasks and their history to the branch transit/tasks, and merges in the task \
      edits from every branch that this clone knows. On the current branch, it commits a marker, a small \
      file that points to the tasks. Anyone can run it again, to merge later edits or to finish an \
      interrupted run. The exit code is 1 if a branch's edits could not be merged.

      --to-tree syncs, moves the tasks back into the current branch, and pushes a notice to transit/tasks for the other clones.
      """,
    options: [.toBranch, .toTree, .dryRun],
    examples: [
      "transit migrate --to-branch --dry-run", "git fetch && transit migrate --to-branch",
      "transit migrate --to-tree",
    ]
  ) { invocation, session in
    guard invocation.has(.toBranch) != invocation.has(.toTree) else {
      throw invocation.misuse("Give either --to-branch or --to-tree.")
    }
    let isDryRun = invocation.has(.dryRun)
    let report = try session.ask {
      $0.migrate(to: invocation.has(.toBranch) ? .branch : .tree, isDryRun: isDryRun)
    }
    var output = Output(
      json: [
        "dryRun": .bool(isDryRun), "placement": .string(report.placement.rawValue),
        "branch": .string(report.branch),
        "moved": .bool(report.isMove), "committed": .bool(report.changesCode),
        "folded": .array(report.folded.map { JSON($0) }),
        "skipped": .array(report.skipped.map(JSON.string)),
        "uncommitted": .array(report.uncommitted.map(JSON.string)),
        "losses": .array(report.losses.map { JSON($0.loss, owner: $0.owner) }),
      ],
      lines: MigrationView(report: report, isDryRun: isDryRun, syncViews: SyncViews(session)).lines)
    output.status = report.skipped.isEmpty ? 0 : 1
    return output
  }
}

extension Option {
  fileprivate static let toBranch = Option(name: "to-branch", help: "Keep the tasks on a branch of their own")
  fileprivate static let toTree = Option(name: "to-tree", help: "Keep the tasks with the code")
}
