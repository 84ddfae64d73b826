import TransitBase

extension Action {
  /// What to type in a shell. A front end that has no words of its own for an action uses these.
  package var shellWords: String {
    switch self {
    case .listAllTasks: "transit list --all"
    case .listSubtasks(let task): "transit list --parent \(task)"
    case .showLog: "transit log"
    case .showStatus: "transit status"
    case .move(let task, let status): "transit move \(task) \(status)"
    case .start(let task): "transit start \(task)"
    case .startOnBranch: "transit start TASK --branch"
    case .abandon: "transit abandon TASK"
    case .removeBlocker(let blocker, let task): "transit set \(task) --unset blocked-by=\(blocker)"
    case .replaceBlocker(let old, let new, let task):
      "\(Action.removeBlocker(old, from: task).shellWords) --blocked-by \(new)"
    case .removeParent(let task): "transit set \(task) --unset parent"
    case .setParent(let parent, let task): "transit set \(task) --parent \(parent)"
    case .release(let task, let holder): "transit release \(task) --as \(holder.shellWord)"
    case .forceRelease(let task): "transit release \(task) --force"
    case .undo(let count, let force):
      "transit undo" + (force ? " --force" : "") + (count == 0 ? "" : " --skip \(count)")
    case .saveView: "transit view save NAME -q QUERY"
    case .addProject: #"transit project add NAME -d "What it is for""#
    case .unarchiveProject(let key): "transit project unarchive \(key.shellWord)"
    case .placeProject(let key): "transit project set \(key.shellWord) --repo ."
    case .commit: "transit commit"
    case .fix: "transit check --fix"
    case .sync: "transit sync"
    case .syncWithCode: "transit sync --with-code"
    case .syncClaims: "transit sync --claims"
    case .provideSSHAgent: #"eval "$(ssh-agent)"; ssh-add"#
    case .importAs(let format): "transit import \(format) PATH"
    case .addBridge: "transit bridge add github OWNER/REPO"
    case .removeBridge(let name): "transit bridge remove \(name.shellWord)"
    case .syncBridge: "transit bridge sync"
    case .publish(let task): "transit bridge publish \(task)"
    case .startTracker(let directory): "transit init" + (directory.map { " " + $0.shellWord } ?? "")
    case .startBranchTracker: "transit init --branch"
    case .migrateToBranch: "transit migrate --to-branch"
    case .migrateToTree: "transit migrate --to-tree"
    case .installHook: "transit hooks install"
    case .changeSetting(let key, let value): "transit config \(key) \(value)"
    case .resetSetting(let key): "transit config \(key) --unset"
    case .argument(let argument): argument.shellWords
    }
  }
}

extension Action.Argument {
  fileprivate var shellWords: String {
    switch self {
    case .directory: "-C DIR"
    case .project: "-p PROJECT"
    case .status: "-s"
    case .force: "--force"
    case .local: "--local"
    case .holder(let name): "--as \(name.shellWord)"
    case .encoding: "--encoding NAME"
    case .nameColumn: "--map COLUMN=name"
    case .statusMapping(let word): "--map-status \((word.excerpt(80) + "=STATUS").shellWord)"
    case .dateOrder(let order): "--dates \(order)"
    }
  }
}

extension Message {
  package var shellText: String { text(wording: \.shellWords) }
}
