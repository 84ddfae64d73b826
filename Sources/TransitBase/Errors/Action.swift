/// Something that a message advises. Each front end has its own words for it: a command, a key or a tool.
///
/// Tasks are given by their handles, and projects by their keys.
package enum Action: Hashable, Sendable {
  case listAllTasks
  case listSubtasks(of: String)
  case showLog
  case showStatus

  case move(task: String, to: String)
  case start(task: String)
  case startOnBranch
  case abandon
  case removeBlocker(String, from: String)
  case replaceBlocker(String, with: String, in: String)
  case removeParent(of: String)
  case setParent(String, of: String)
  case release(task: String, holder: String)
  case forceRelease(task: String)
  case undo(skipping: Int, force: Bool)

  case saveView
  case addProject
  case unarchiveProject(String)
  case placeProject(String)

  case commit
  case fix
  case sync
  case syncWithCode
  case syncClaims
  case provideSSHAgent
  case importAs(format: String)
  case addBridge
  case removeBridge(String)
  case syncBridge
  case publish(task: String)

  /// Nil for the working directory.
  case startTracker(in: String?)
  case startBranchTracker
  case migrateToBranch
  case migrateToTree
  case installHook
  case changeSetting(String, to: String)
  case resetSetting(String)

  /// Something to add to the request that was refused.
  case argument(Argument)

  package enum Argument: Hashable, Sendable {
    case directory, project, status, force, local, encoding, nameColumn
    case statusMapping(String)
    case holder(String)
    case dateOrder(String)
  }
}
