import TransitBase
import TransitViews

extension Action {
  /// The tool call that does it; failing that, the command, for an agent that has a shell too.
  var toolWords: String {
    switch self {
    case .listAllTasks: "the query_tasks tool"
    case .listSubtasks(let task): "the query_tasks tool, with parent \(task)"
    case .move(let task, let status): "the update_task_status tool, to set \(task) to \(status)"
    case .start(let task): Action.move(task: task, to: "in-progress").toolWords
    case .abandon: "the update_task_status tool"
    case .removeBlocker(let blocker, let task):
      "the update_task tool, to take \(blocker) out of \(task)'s blockedBy"
    case .replaceBlocker(let old, let new, let task):
      "the update_task tool, to put \(new) in place of \(old) in \(task)'s blockedBy"
    case .removeParent(let task): "the update_task tool, to set \(task)'s parent to null"
    case .setParent(let parent, let task): "the update_task tool, to set \(task)'s parent to \(parent)"
    case .release(let task, let holder): "the release_task tool, for \(task) with holder \(holder.quoted)"
    case .forceRelease(let task): "the release_task tool, for \(task) with force"
    case .undo(_, force: true): "the undo tool, with force"
    case .undo: "the undo tool, with that change's commit from get_task_history"
    case .saveView: "the save_view tool"
    case .addProject: "the create_project tool"
    case .unarchiveProject(let key): "the update_project tool, to set archived to false for \(key.quoted)"
    case .fix: "the check tool, with fix"
    case .sync, .syncClaims: "the sync tool"
    case .provideSSHAgent:
      "have the MCP client pass SSH_AUTH_SOCK to this server, under env in its settings, and restart it"
    case .argument(let argument): argument.toolWords ?? shellWords
    case .showLog, .showStatus, .commit, .syncWithCode, .importAs, .addBridge, .removeBridge, .syncBridge,
      .publish, .startTracker, .startBranchTracker,
      .startOnBranch, .placeProject,
      .migrateToBranch, .migrateToTree, .installHook, .changeSetting,
      .resetSetting:
      "`\(shellWords)` in a shell"
    }
  }
}

extension Action.Argument {
  fileprivate var toolWords: String? {
    switch self {
    case .directory: "-C DIR in the command that starts this server"
    case .project: "the argument project"
    case .status: "the argument status"
    case .force: "force: true"
    case .local: "local: true"
    case .holder(let name): "holder: \(name.quoted)"
    case .dateOrder, .encoding, .nameColumn, .statusMapping: nil
    }
  }
}

extension Message {
  var toolText: String { text(wording: \.toolWords) }
}
