import TransitBase
import TransitGit
import TransitModel

/// What the ledger and the branches know of a task that no file here answers for.
struct MissingTask {
  let reference: TaskReference
  let workspace: Workspace

  /// The task that the ledger gave a number to, if its file does not say so: an editor saved it from an old buffer, or
  /// another clone numbered it.
  func provisionalTask(in scan: TaskScan) throws -> StoredTask? {
    let provisional = scan.tasks.filter { $0.task.number == nil }
    guard let number = reference.number, !provisional.isEmpty, try workspace.repositoryIfAny() != nil else {
      return nil
    }
    let owner = try workspace.counter().entry(for: number)?.uuid
    return provisional.first { $0.task.uuid == owner }
  }

  /// The refusal for a task that is not here, with where it may be if the ledger knows its number.
  func refusal() throws -> TransitError {
    var remedy: Message = "List the tasks: \(.listAllTasks)"
    do {
      if let number = reference.number, try workspace.repositoryIfAny() != nil,
        let entry = try workspace.counter().entry(for: number)
      {
        remedy =
          "\(entry.author) created it on \(workspace.environment.zone.day(of: entry.time)). "
          + (try describeLocation(of: number))
      } else if try workspace.repositoryIfAny() != nil, try workspace.remoteName() != nil {
        remedy = remedy + ". If someone has just added it: \(.sync)"
      }
    } catch let error as GitError {
      workspace.warn("The record of task numbers could not be read. \(error)")
    }
    return TransitError(.taskNotFound, "There is no task \(reference) here.", remedy: remedy)
  }

  private func describeLocation(of number: TaskNumber) throws -> Message {
    let repository = try workspace.repository()
    let path = try workspace.pathInRepository(Layout.path(for: number))
    let holders = try repository.objects(at: path, on: repository.branches()).map(\.branch)
    if holders.contains(where: \.isCurrent) {
      return
        "Its file was deleted or changed here. Restore it: \(workspace.commandToRestore(Layout.path(for: number)))"
    }
    guard workspace.ownBranch == nil else {
      return "If it has been pushed since, fetch it: \(.sync)"
    }
    guard holders.isEmpty else {
      return "It is on another branch: merge or switch to \(holders.prefix(3).map(\.name).listed("or"))."
    }
    return "It may be on another branch, not pushed yet, not pulled yet, or deleted."
  }
}
