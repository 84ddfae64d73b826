import TransitBase
import TransitViews

extension Action {
  /// What to do on the page. For what it has no control, the words are a command.
  var pageWords: String {
    switch self {
    case .listAllTasks: "filter the list by is:open OR is:finished"
    case .listSubtasks(let task): "filter by parent:\(task)"
    case .move(let task, let status): "set \(task) to \(status) again"
    case .removeBlocker(let blocker, let task): "take \(blocker) out of the blockers of \(task)"
    case .removeParent(let task): "clear the parent of \(task)"
    case .release(let task, _), .forceRelease(let task): "open \(task) and choose Release"
    case .addProject: "open Projects and choose New project"
    case .unarchiveProject(let key): "open Projects and choose Unarchive for \(key)"
    case .sync: "sync (key s)"
    default: shellWords
    }
  }
}
